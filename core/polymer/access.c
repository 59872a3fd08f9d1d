/* A polymer's plain facts, by bead number. */
#include "polymer/state.h"

#include <math.h>

const PolymerSettings *polymer_settings(const Polymer *polymer)
{
    return &polymer->settings;
}

const PolymerBox *polymer_box(const Polymer *polymer)
{
    return &polymer->box;
}

uint32_t polymer_bead_count(const Polymer *polymer)
{
    return polymer->bead_count;
}

uint32_t polymer_chain_count(const Polymer *polymer)
{
    return (uint32_t)polymer->chains.count;
}

uint32_t polymer_chain_of(const Polymer *polymer, uint32_t bead)
{
    return polymer->chain_of[bead];
}

size_t polymer_bond_count(const Polymer *polymer)
{
    return links_count(&polymer->bonds);
}

void polymer_bond(const Polymer *polymer, size_t bond, uint32_t beads[2])
{
    beads[0] = polymer->bonds.members.items[2 * bond].bead;
    beads[1] = polymer->bonds.members.items[2 * bond + 1].bead;
}

bool polymer_is_pinned(const Polymer *polymer, uint32_t bead)
{
    return !(polymer->flags[bead] & BEAD_FREE);
}

bool polymer_pull_on(const Polymer *polymer, uint32_t bead, double force[3])
{
    bool is_pulled = polymer->flags[bead] & BEAD_PULLED;
    for (int axis = 0; axis < 3; axis++)
        force[axis] = is_pulled ? polymer->pulls[bead][axis] : 0;
    return is_pulled;
}

void polymer_position(const Polymer *polymer, uint32_t bead, double position[3])
{
    for (int axis = 0; axis < 3; axis++)
        position[axis] = SLOT(polymer->motion, polymer->slot_of[bead], position[axis]);
}

void polymer_velocity(const Polymer *polymer, uint32_t bead, double velocity[3])
{
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] = SLOT(polymer->motion, polymer->slot_of[bead], velocity[axis]);
}

void polymer_wrapped_position(const Polymer *polymer, uint32_t bead, double position[3], double image[3])
{
    polymer_position(polymer, bead, position);
    for (int axis = 0; axis < 3; axis++) {
        double size = polymer->box.size[axis];
        image[axis] = size > 0 ? floor((position[axis] - polymer->box.low[axis]) / size) : 0;
        position[axis] = fma(-image[axis], size, position[axis]);
    }
}
