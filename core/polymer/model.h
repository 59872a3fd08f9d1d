/* The numbers that define a model and its solvent, in reduced units, with one table that names and bounds them. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Where the Lennard-Jones force changes sign, 2^(1/6), and where its attractive tail is cut off. */
#define CORE_RANGE 1.122462048309373
#define ATTRACTION_RANGE 2.5
#define FENE_LENGTH 1.5

typedef enum { BOND_FENE, BOND_HARMONIC } BondKind;

typedef struct {
    double temperature, friction, dt;
    double stiffness, rest_length; /* only harmonic bonds have a rest length */
    double attraction;             /* the depth of the well between unbonded beads */
    double bending;                /* each angle's energy is bending x (1 + cosine) */
    int64_t seed;
    int64_t threads; /* the most to use; 0 is one for each core */
    BondKind bond;
    bool excluded_volume;
} PolymerSettings;

typedef enum { PARAMETER_NUMBER, PARAMETER_WHOLE, PARAMETER_FLAG, PARAMETER_BOND } ParameterKind;

typedef struct {
    const char *name;
    ParameterKind kind;
    size_t offset;
    double least, most;
} Parameter;

enum { PARAMETER_COUNT = 11 };
extern const Parameter PARAMETERS[PARAMETER_COUNT];
extern const PolymerSettings DEFAULT_SETTINGS;
extern const char *const BOND_NAMES[]; /* ends with NULL */

/* NULL if there is none of that name. */
const Parameter *parameter_find(const char *name);

/* Flags and bond kinds travel as whole numbers. A value out of the setting's range is refused. */
double parameter_read(const Parameter *parameter, const PolymerSettings *settings);
bool parameter_write(const Parameter *parameter, PolymerSettings *settings, double value, Error *error);

/* New values for some settings, in the order of PARAMETERS. */
typedef struct {
    bool is_given[PARAMETER_COUNT];
    double values[PARAMETER_COUNT];
} ParameterChanges;

bool model_change(PolymerSettings *settings, const ParameterChanges *changes, Error *error);

/* Whether the settings make sense together, and in a periodic box of this size (zeros for open space). */
bool model_check(const PolymerSettings *settings, const double box[3], Error *error);

/* How far unbonded beads act on each other. */
double model_pair_range(const PolymerSettings *settings);

/* A bond this long has broken. Past half the box it would snap to another image of its far bead. */
double model_breaking_length(const PolymerSettings *settings, const double box[3]);

/* Whether any two beads have the steep Lennard-Jones core between them. */
bool model_has_cores(const PolymerSettings *settings);
