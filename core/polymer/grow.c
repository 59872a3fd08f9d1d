/* New chains: random walks with the right local stiffness, whose overlaps are then eased apart by soft springs.
 * In a box the walks lean towards empty places, as pressure would take very long to even out a melt of long chains. */
#include "polymer/state.h"

#include <Random123/threefry.h>
#include <math.h>

#define GREATEST_DENSITY 1.2
#define OPEN_DENSITY 0.02 /* of several chains in open space */
#define BOND_LENGTH 0.97
enum { TRIAL_STEPS = 3, STEPS_BETWEEN_CHECKS = 20, MOST_EASING_STEPS = 4000 };

typedef struct {
    const PolymerSettings *settings;
    uint64_t draws;
    double room[3];     /* where chains start: the box, or a cube in open space */
    uint32_t counts[3]; /* of the cells in which a box's beads are counted */
    uint32_t *crowding; /* NULL if it does not matter */
} Growth;

/* Uniform, and never 0 or 1. */
static double draw(Growth *growth)
{
    threefry2x64_ctr_t counter = {{growth->draws++, STREAM_GROWTH}};
    threefry2x64_key_t key = {{(uint64_t)growth->settings->seed, 0}};
    return ((double)(threefry2x64(counter, key).v[0] >> 12) + 0.5) * 0x1p-52;
}

/* The cosine of a turn, from Boltzmann's distribution. Sharper turns than `least` would fold the chain onto itself. */
static double draw_cosine(Growth *growth, double least, double stiffness)
{
    if (stiffness < 1e-6)
        return 1 - draw(growth) * (1 - least);
    return 1 + log1p(draw(growth) * expm1(-stiffness * (1 - least))) / stiffness;
}

/* Turns a unit vector by an angle of the given cosine, in a random plane. The basis is that of Duff and others. */
static void turn(Growth *growth, const double from[3], double cosine, double to[3])
{
    double sign = copysign(1, from[2]), a = -1 / (sign + from[2]), b = from[0] * from[1] * a;
    double side[3] = {1 + sign * from[0] * from[0] * a, sign * b, -sign * from[0]};
    double up[3] = {b, sign + from[1] * from[1] * a, -from[1]};
    double sine = sqrt(fmax(0, 1 - cosine * cosine)), around = 2 * M_PI * draw(growth);
    double sideways = sine * cos(around), upwards = sine * sin(around);
    for (int axis = 0; axis < 3; axis++)
        to[axis] = cosine * from[axis] + sideways * side[axis] + upwards * up[axis];
}

static double bond_length(const PolymerSettings *settings)
{
    if (settings->bond == BOND_FENE)
        return BOND_LENGTH;
    return settings->excluded_volume ? fmax(settings->rest_length, 0.7) : settings->rest_length;
}

typedef struct {
    double position[3], direction[3];
} Tip;

static Tip draw_start(Growth *growth)
{
    Tip tip;
    for (int axis = 0; axis < 3; axis++)
        tip.position[axis] = (draw(growth) - 0.5) * growth->room[axis];
    turn(growth, (double[]){0, 0, 1}, draw_cosine(growth, -1, 0), tip.direction);
    return tip;
}

static Tip draw_next(Growth *growth, const Tip *tip)
{
    const PolymerSettings *settings = growth->settings;
    double stiffness = settings->bending / fmax(settings->temperature, 1e-3);
    /* Springs between phantom beads start with their thermal spread, which is all the length that a Rouse chain has. */
    double spread = settings_have_cores(settings) ? 0 : sqrt(settings->temperature / settings->stiffness);
    Tip next;
    turn(growth, tip->direction, draw_cosine(growth, settings->excluded_volume ? -0.45 : -1, stiffness),
         next.direction);
    for (int axis = 0; axis < 3; axis++) {
        next.position[axis] = tip->position[axis] + bond_length(settings) * next.direction[axis];
        if (spread > 0) {
            double radius = sqrt(-2 * log(draw(growth)));
            next.position[axis] += spread * radius * cos(2 * M_PI * draw(growth));
        }
    }
    return next;
}

static uint32_t *crowding_at(const Growth *growth, const Tip *tip)
{
    size_t index = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t place = fixed_point(tip->position[axis] / growth->room[axis]);
        index = index * growth->counts[axis] + (place * growth->counts[axis] >> 32);
    }
    return &growth->crowding[index];
}

/* The next bead after `tip`, or a chain's first if that is NULL. */
static Tip choose_next(Growth *growth, const Tip *tip)
{
    Tip best = tip ? draw_next(growth, tip) : draw_start(growth);
    if (!growth->crowding)
        return best;
    for (int trial = 1; trial < TRIAL_STEPS; trial++) {
        Tip other = tip ? draw_next(growth, tip) : draw_start(growth);
        if (*crowding_at(growth, &other) < *crowding_at(growth, &best))
            best = other;
    }
    ++*crowding_at(growth, &best);
    return best;
}

static Growth plan_growth(const Polymer *polymer)
{
    Growth growth = {.settings = &polymer->settings};
    const double *box = polymer->box.size;
    bool is_crowded = box[0] > 0 && polymer->bead_count > 0.1 * box[0] * box[1] * box[2];
    for (int axis = 0; axis < 3; axis++) {
        growth.room[axis] = box[axis] > 0 ? box[axis] : cbrt(polymer->bead_count / OPEN_DENSITY);
        growth.counts[axis] = (uint32_t)(box[axis] / 2);
    }
    if (is_crowded && polymer->settings.excluded_volume)
        growth.crowding =
            memory_zeroed((size_t)growth.counts[0] * growth.counts[1] * growth.counts[2], sizeof(uint32_t));
    return growth;
}

static void walk(Polymer *polymer, uint32_t beads)
{
    Growth growth = plan_growth(polymer);
    Tip tip;
    for (uint32_t bead = 0; bead < polymer->bead_count; bead++) {
        tip = choose_next(&growth, bead % beads ? &tip : NULL);
        polymer_place(polymer, bead, tip.position);
    }
    free(growth.crowding);
}

static bool is_eased(const Polymer *polymer, int steps)
{
    Extremes extremes = polymer_extremes(polymer);
    double length = polymer->settings.rest_length;
    /* The densest melts cannot be eased as far. */
    double least = steps < 400 ? 0.95 : 0.9;
    return extremes.closest_unbonded.length > least && extremes.shortest_bond.length > length - 0.97 + least - 0.05 &&
           extremes.longest_bond.length < length + 0.15;
}

/* Damped dynamics at zero temperature, with every force a spring. */
static bool ease_overlaps(Polymer *polymer)
{
    PolymerSettings real = polymer->settings;
    polymer->settings = (PolymerSettings){.friction = 3,
                                          .dt = 0.04,
                                          .bond = BOND_HARMONIC,
                                          .stiffness = 200,
                                          .rest_length = bond_length(&real),
                                          .bending = fmin(real.bending, 5),
                                          .excluded_volume = true,
                                          .threads = real.threads};
    polymer->is_soft = true;
    Error ignored;
    bool is_done = false;
    for (int steps = 0; !is_done && steps < MOST_EASING_STEPS; steps += STEPS_BETWEEN_CHECKS) {
        if (!polymer_step(polymer, STEPS_BETWEEN_CHECKS, &ignored))
            break;
        is_done = is_eased(polymer, steps);
    }
    polymer->settings = real;
    polymer->progress = (Progress){0};
    polymer->is_soft = false;
    polymer->is_stale = true;
    return is_done;
}

static void center_on_origin(Polymer *polymer)
{
    double center[3], position[3];
    polymer_center(polymer, center);
    for (uint32_t bead = 0; bead < polymer->bead_count; bead++) {
        polymer_position(polymer, bead, position);
        polymer_place(polymer, bead,
                      (double[]){position[0] - center[0], position[1] - center[1], position[2] - center[2]});
    }
}

bool polymer_grow(Polymer *polymer, uint32_t beads, Error *error)
{
    const PolymerSettings *settings = &polymer->settings;
    const double *box = polymer->box.size;
    double density = box[0] > 0 ? polymer->bead_count / (box[0] * box[1] * box[2]) : 0;
    if (settings->excluded_volume && density > GREATEST_DENSITY)
        return error_set(error, "the box is too small: %u beads make a density of %.3g, and the limit is %g",
                         polymer->bead_count, density, GREATEST_DENSITY);
    if (beads > 1 && bond_length(settings) >= settings_breaking_length(settings, box))
        return error_set(error, "the box is too small: it should be over twice the rest_length");
    walk(polymer, beads);
    if (settings->excluded_volume && !ease_overlaps(polymer))
        return error_set(error, "the box is too small: at a density of %.3g the beads still overlap", density);
    center_on_origin(polymer);
    return true;
}
