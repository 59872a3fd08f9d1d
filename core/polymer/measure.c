/* Reading a polymer. Energies are worked out in double precision, apart from the forces, so each checks the other. */
#include "polymer/state.h"

#include <math.h>

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

double polymer_separation(const Polymer *polymer, uint32_t from, uint32_t to, double separation[3])
{
    uint32_t from_slot = polymer->slot_of[from], to_slot = polymer->slot_of[to];
    for (int axis = 0; axis < 3; axis++) {
        double period = polymer->cells.period[axis];
        double apart =
            SLOT(polymer->motion, to_slot, position[axis]) - SLOT(polymer->motion, from_slot, position[axis]);
        separation[axis] = fabs(apart) < period / 2 ? apart : apart - period * rint(apart / period);
    }
    return dot(separation, separation);
}

void polymer_center(const Polymer *polymer, double center[3])
{
    for (int axis = 0; axis < 3; axis++) {
        double sum = 0;
        for (uint32_t bead = 0; bead < polymer->bead_count; bead++)
            sum += SLOT(polymer->motion, polymer->slot_of[bead], position[axis]);
        center[axis] = sum / polymer->bead_count;
    }
}

static double lennard_jones(double squared)
{
    double sixth = 1 / (squared * squared * squared);
    return 4 * sixth * (sixth - 1);
}

static double core_energy(double squared)
{
    return squared < CORE_RANGE * CORE_RANGE ? lennard_jones(squared) + 1 : 0;
}

double fene_energy(double squared, double stiffness)
{
    double limit_squared = FENE_LENGTH * FENE_LENGTH;
    return core_energy(squared) - stiffness / 2 * limit_squared * log(1 - squared / limit_squared);
}

/* The Lennard-Jones well with its core taken out, and shifted to reach zero at the cut-off. */
static double well_energy(double squared)
{
    double range_squared = ATTRACTION_RANGE * ATTRACTION_RANGE;
    if (squared >= range_squared)
        return 0;
    return lennard_jones(fmax(squared, CORE_RANGE * CORE_RANGE)) - lennard_jones(range_squared);
}

typedef struct {
    const Polymer *polymer;
    double energy;
} PairSum;

static void add_pair_energy(void *context, uint32_t first, uint32_t second)
{
    PairSum *sum = context;
    double separation[3], squared = polymer_separation(sum->polymer, first, second, separation);
    double attraction = sum->polymer->settings.attraction;
    sum->energy += core_energy(squared) + (attraction > 0 ? attraction * well_energy(squared) : 0);
}

static double bond_energy(const Polymer *polymer)
{
    const PolymerSettings *settings = &polymer->settings;
    double energy = 0, separation[3];
    const Member *ends = polymer->bonds.members.items;
    for (size_t i = 0; i < polymer->bonds.members.count; i += 2) {
        double squared = polymer_separation(polymer, ends[i].bead, ends[i + 1].bead, separation);
        if (settings->bond == BOND_FENE)
            energy += fene_energy(squared, settings->stiffness);
        else
            energy += settings->stiffness / 2 * pow(sqrt(squared) - settings->rest_length, 2);
    }
    return energy;
}

static double bending_energy(const Polymer *polymer)
{
    double sum = 0, before[3], after[3];
    const Member *corners = polymer->angles.members.items;
    for (size_t i = 0; i < polymer->angles.members.count && polymer->settings.bending > 0; i += 3) {
        double lengths = sqrt(polymer_separation(polymer, corners[i + 1].bead, corners[i].bead, before) *
                              polymer_separation(polymer, corners[i + 1].bead, corners[i + 2].bead, after));
        sum += lengths > 0 ? 1 + dot(before, after) / lengths : 0;
    }
    return polymer->settings.bending * sum;
}

static double kinetic_energy(const Polymer *polymer)
{
    double sum = 0, velocity[3];
    for (uint32_t bead = 0; bead < polymer->bead_count; bead++) {
        polymer_velocity(polymer, bead, velocity);
        sum += dot(velocity, velocity);
    }
    return sum / 2;
}

static double present_temperature(const Polymer *polymer)
{
    uint32_t free_count = polymer->bead_count - polymer->pinned_count;
    return free_count ? 2 * kinetic_energy(polymer) / (3.0 * free_count) : 0;
}

/* From the chain's first bead, which keeps the sums small however far the chain has wandered. */
static void offset_in_chain(const Polymer *polymer, uint32_t bead, double offset[3])
{
    double origin[3];
    polymer_position(polymer, polymer->chains.items[polymer->chain_of[bead]].first, origin);
    polymer_position(polymer, bead, offset);
    for (int axis = 0; axis < 3; axis++)
        offset[axis] -= origin[axis];
}

static void measure_chains(Polymer *polymer, PolymerStats *stats)
{
    double(*means)[3] =
        memset(array_reserve(&polymer->chain_means, polymer->chains.count), 0, polymer->chains.count * sizeof *means);
    double gyration = 0, ends = 0, offset[3];
    for (uint32_t bead = 0; bead < polymer->bead_count; bead++) {
        uint32_t chain = polymer->chain_of[bead], count = polymer->chains.items[chain].bead_count;
        offset_in_chain(polymer, bead, offset);
        gyration += dot(offset, offset) / count;
        for (int axis = 0; axis < 3; axis++)
            means[chain][axis] += offset[axis] / count;
    }
    for (size_t chain = 0; chain < polymer->chains.count; chain++) {
        offset_in_chain(polymer, polymer->chains.items[chain].last, offset);
        ends += dot(offset, offset);
        gyration -= dot(means[chain], means[chain]);
    }
    stats->gyration_radius = sqrt(fmax(gyration, 0) / (double)polymer->chains.count);
    stats->end_to_end = sqrt(ends / (double)polymer->chains.count);
}

/* Every change is checked when it is made, so the state is known to be good. */
static void refresh(Polymer *polymer)
{
    Error ignored;
    polymer_refresh(polymer, &ignored);
}

PolymerStats polymer_stats(Polymer *polymer)
{
    refresh(polymer);
    const Progress *progress = &polymer->progress;
    PairSum pairs = {polymer, 0};
    polymer_each_neighbour(polymer, add_pair_energy, &pairs);
    PolymerStats stats = {
        .time = polymer_time(polymer),
        .temperature = progress->last_temperature > 0 ? progress->last_temperature : present_temperature(polymer),
        .kinetic_energy = kinetic_energy(polymer) / polymer->bead_count,
        .pair_energy = pairs.energy / polymer->bead_count,
        .bond_energy = bond_energy(polymer) / polymer->bead_count,
        .bending_energy = bending_energy(polymer) / polymer->bead_count,
    };
    double samples = progress->temperature_samples;
    stats.mean_temperature = samples > 0 ? progress->temperature_sum / samples : stats.temperature;
    measure_chains(polymer, &stats);
    return stats;
}

void polymer_force(Polymer *polymer, uint32_t bead, double force[3])
{
    refresh(polymer);
    for (int axis = 0; axis < 3; axis++)
        force[axis] = SLOT(polymer->work, polymer->slot_of[bead], force[axis]);
}

typedef struct {
    const Polymer *polymer;
    PairVisitor *visit;
    void *context;
} ContactFilter;

static void visit_if_touching(void *context, uint32_t first, uint32_t second)
{
    const ContactFilter *filter = context;
    double separation[3];
    if (polymer_separation(filter->polymer, first, second, separation) < CORE_RANGE * CORE_RANGE)
        filter->visit(filter->context, first, second);
}

void polymer_each_contact(Polymer *polymer, PairVisitor *visit, void *context)
{
    refresh(polymer);
    polymer_each_neighbour(polymer, visit_if_touching, &(ContactFilter){polymer, visit, context});
}

typedef struct {
    const Polymer *polymer;
    Pair least, greatest;
} PairRange;

static void widen_range(void *context, uint32_t first, uint32_t second)
{
    PairRange *range = context;
    double separation[3];
    Pair pair = {{first, second}, sqrt(polymer_separation(range->polymer, first, second, separation))};
    if (pair.length < range->least.length)
        range->least = pair;
    if (pair.length > range->greatest.length)
        range->greatest = pair;
}

void polymer_each_bond(const Polymer *polymer, PairVisitor *visit, void *context)
{
    const Member *ends = polymer->bonds.members.items;
    for (size_t i = 0; i < polymer->bonds.members.count; i += 2)
        visit(context, ends[i].bead, ends[i + 1].bead);
}

Extremes polymer_extremes(const Polymer *polymer)
{
    PairRange bonded = {.polymer = polymer, .least.length = INFINITY}, unbonded = bonded;
    polymer_each_bond(polymer, widen_range, &bonded);
    polymer_each_neighbour(polymer, widen_range, &unbonded);
    return (Extremes){bonded.greatest, bonded.least, unbonded.least};
}
