/* Rebuilding: sort the slots by place, then list for each bead the slots that act on it. */
#include "polymer/state.h"

#include <math.h>

static uint32_t end_of_beads(const Polymer *polymer, const Tile *tile)
{
    return tile->end < polymer->bead_count ? tile->end : polymer->bead_count;
}

static void find_buckets(Polymer *polymer, Tile *tile)
{
    const Cells cells = polymer->cells;
    double scale[3] = {1 / cells.period[0], 1 / cells.period[1], 1 / cells.period[2]};
    for (uint32_t slot = tile->first; slot < tile->end; slot++) {
        uint32_t cell[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            uint32_t place = fixed_point(SLOT(polymer->motion, slot, position[axis]) * scale[axis]);
            cell[axis] = cells_index(&cells, axis, place);
        }
        cells.buckets[slot] = cells_bucket(&cells, cell[0], cell[1], cell[2]);
    }
}

/* Sorting borrows the memory of `work` and `fixed`, as both are filled in afresh after it. */
static MotionBlock *sorted_motion(const Polymer *polymer)
{
    _Static_assert(sizeof(MotionBlock) <= sizeof(WorkBlock) + BLOCK_SLOTS * sizeof *polymer->fixed, "it must fit");
    return (MotionBlock *)polymer->work;
}

static void copy_in_order(Polymer *polymer, Tile *tile)
{
    const MotionBlock *from = polymer->motion;
    MotionBlock *to = sorted_motion(polymer);
    for (uint32_t slot = tile->first; slot < tile->end; slot++) {
        uint32_t former = slot < polymer->bead_count ? polymer->cells.order[slot] : slot;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            SLOT(to, slot, position[axis]) = SLOT(from, former, position[axis]);
            SLOT(to, slot, velocity[axis]) = SLOT(from, former, velocity[axis]);
        }
        SLOT(to, slot, bead) = SLOT(from, former, bead);
    }
}

static void copy_back(Polymer *polymer, Tile *tile)
{
    size_t first = tile->first / BLOCK_SLOTS, end = tile->end / BLOCK_SLOTS;
    memcpy(polymer->motion + first, sorted_motion(polymer) + first, (end - first) * sizeof(MotionBlock));
}

/* A thicker skin means rarer rebuilds but longer tables, which cost little where beads have few neighbours. */
static double choose_skin(const Polymer *polymer)
{
    const double *period = polymer->cells.period;
    bool is_dilute = polymer->bead_count < 0.2 * period[0] * period[1] * period[2];
    return is_dilute && polymer->settings.attraction == 0 ? 1.1 : 0.6;
}

static void sort_slots(Polymer *polymer)
{
    polymer->skin = choose_skin(polymer);
    cells_divide(&polymer->cells, model_pair_range(&polymer->settings) + polymer->skin);
    polymer_each_tile(polymer, find_buckets);
    cells_sort(&polymer->cells, polymer->bead_count);
    polymer_each_tile(polymer, copy_in_order);
    polymer_each_tile(polymer, copy_back);
}

/* Fills in all that follows from which bead is in a slot. */
static void describe_slots(Polymer *polymer, Tile *tile)
{
    for (int axis = 0; axis < 3; axis++) {
        double scale = 1 / polymer->cells.period[axis], fine_scale = 1 / polymer->fine_period[axis];
        for (uint32_t first = tile->first; first < tile->end; first += BLOCK_SLOTS) {
            const double *positions = &SLOT(polymer->motion, first, position[axis]);
            uint32_t *restrict places = polymer->cells.places[axis] + first, (*fixed)[4] = polymer->fixed + first;
#pragma omp simd
            for (int i = 0; i < BLOCK_SLOTS; i++) {
                places[i] = fixed_point(positions[i] * scale);
                fixed[i][axis] = fixed_point(positions[i] * fine_scale);
            }
            memset(&SLOT(polymer->work, first, travel[axis]), 0, BLOCK_SLOTS * sizeof(float));
        }
    }
    for (uint32_t slot = tile->first, end = end_of_beads(polymer, tile); slot < tile->end; slot++)
        SLOT(polymer->work, slot, flags) = slot < end ? polymer->flags[SLOT(polymer->motion, slot, bead)] : 0;
}

/* Not shared between threads: they would write all over the same cache lines. */
static void record_slots(Polymer *polymer)
{
    for (uint32_t slot = 0, count = polymer->bead_count; slot < count; slot++)
        polymer->slot_of[SLOT(polymer->motion, slot, bead)] = slot;
}

/* Sets an entry of the last group's rows, adding a row of padding if it needs one. */
static inline void put_entry(Table *table, size_t entry, uint32_t slot, uint32_t group_slot, uint32_t lanes)
{
    if (entry >= table->slots.count) {
        uint32_t *row = array_extend(&table->slots, lanes);
        for (uint32_t lane = 0; lane < lanes; lane++)
            row[lane] = group_slot + lane;
    }
    table->slots.items[entry] = slot;
}

/* A bond's row holds the partner; an angle's rows hold all three of its beads. */
static inline void fill_table(const Polymer *polymer, const Tile *tile, Table *table, const Links *links, bool is_bonds)
{
    uint32_t lanes = polymer->kernels->lanes, end = end_of_beads(polymer, tile), *start = table->starts;
    table->slots.count = 0;
    for (uint32_t group_slot = tile->first; group_slot < tile->end; group_slot += lanes, start++) {
        for (uint32_t slot = group_slot; slot < group_slot + lanes && slot < end; slot++) {
            size_t entry = *start + slot - group_slot;
            links_each (member, links, SLOT(polymer->motion, slot, bead)) {
                const Member *listed = links->members.items + (is_bonds ? member ^ 1 : member - member % 3);
                for (int i = 0; i < (is_bonds ? 1 : 3); i++, entry += lanes)
                    put_entry(table, entry, polymer->slot_of[listed[i].bead], group_slot, lanes);
            }
        }
        start[1] = (uint32_t)table->slots.count;
    }
}

/* Links are stored by bead number, so in a large system each lookup misses the cache. Asking for a whole tile's ahead
 * of time lets the misses overlap. Unless this is inlined, GCC drops it as having no effect. */
__attribute__((always_inline)) static inline void prefetch_links(const Polymer *polymer, const Tile *tile,
                                                                 const Links *links)
{
    uint32_t end = end_of_beads(polymer, tile);
    for (uint32_t slot = tile->first; slot < end && links->members.count; slot++) {
        uint32_t bead = SLOT(polymer->motion, slot, bead), member = links->latest[bead];
        __builtin_prefetch(&links->members.items[member == NO_MEMBER ? 0 : member]);
        __builtin_prefetch(&polymer->slot_of[bead]);
    }
}

static void fill_tables(Polymer *polymer, Tile *tile)
{
    prefetch_links(polymer, tile, &polymer->bonds);
    fill_table(polymer, tile, &tile->bonds, &polymer->bonds, true);
    if (polymer->settings.bending > 0)
        fill_table(polymer, tile, &tile->angles, &polymer->angles, false);
    if (polymer->settings.excluded_volume)
        polymer->kernels->find_neighbours(polymer, tile);
}

void polymer_build_tables(Polymer *polymer)
{
    if (polymer->settings.excluded_volume)
        sort_slots(polymer);
    polymer_each_tile(polymer, describe_slots);
    record_slots(polymer);
    polymer_each_tile(polymer, fill_tables);
}

void polymer_each_neighbour(const Polymer *polymer, PairVisitor *visit, void *context)
{
    uint32_t lanes = polymer->kernels->lanes;
    for (uint32_t slot = 0; slot < polymer->bead_count && polymer->settings.excluded_volume; slot++) {
        const Table *table = &polymer->tiles[slot / TILE_SLOTS].neighbours;
        const uint32_t *start = &table->starts[slot % TILE_SLOTS / lanes];
        uint32_t bead = SLOT(polymer->motion, slot, bead);
        for (uint32_t entry = start[0] + slot % lanes; entry < start[1]; entry += lanes) {
            uint32_t other = SLOT(polymer->motion, table->slots.items[entry], bead);
            if (other > bead)
                visit(context, bead, other);
        }
    }
}
