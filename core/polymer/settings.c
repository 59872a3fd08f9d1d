#include "polymer/settings.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define SETTING(name, kind, least, most)                                                                               \
    {                                                                                                                  \
#name, kind, offsetof(PolymerSettings, name), least, most                                                      \
    }

const Setting SETTINGS[SETTING_COUNT] = {
    SETTING(temperature, SETTING_NUMBER, 0, 1e6),  SETTING(friction, SETTING_NUMBER, 0, 1e6),
    SETTING(dt, SETTING_NUMBER, 1e-9, FLT_MAX),    SETTING(bond, SETTING_BOND, BOND_FENE, BOND_HARMONIC),
    SETTING(stiffness, SETTING_NUMBER, 1e-3, 1e6), SETTING(rest_length, SETTING_NUMBER, 0, 100),
    SETTING(excluded_volume, SETTING_FLAG, 0, 1),  SETTING(attraction, SETTING_NUMBER, 0, 100),
    SETTING(bending, SETTING_NUMBER, 0, 1e6),      SETTING(seed, SETTING_WHOLE, -9e15, 9e15),
    SETTING(threads, SETTING_WHOLE, 0, 256),
};

const PolymerSettings DEFAULT_SETTINGS = {
    .temperature = 1,
    .friction = 1,
    .dt = 0.005,
    .stiffness = 30,
    .rest_length = 1,
    .seed = 1,
    .bond = BOND_FENE,
    .excluded_volume = true,
};

const char *const BOND_NAMES[] = {"fene", "harmonic", NULL};

const Setting *setting_find(const char *name)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (strcasecmp(SETTINGS[i].name, name) == 0)
            return &SETTINGS[i];
    }
    return NULL;
}

double setting_read(const Setting *setting, const PolymerSettings *settings)
{
    const void *field = (const char *)settings + setting->offset;
    switch (setting->kind) {
    case SETTING_WHOLE:
        return (double)*(const int64_t *)field;
    case SETTING_FLAG:
        return *(const bool *)field;
    case SETTING_BOND:
        return *(const BondKind *)field;
    default:
        return *(const double *)field;
    }
}

bool setting_write(const Setting *setting, PolymerSettings *settings, double value, Error *error)
{
    bool is_whole = setting->kind != SETTING_NUMBER;
    if (!(value >= setting->least && value <= setting->most) || (is_whole && value != floor(value)))
        return error_set(error, "%s should be a %snumber from %g to %g, got %g", setting->name,
                         is_whole ? "whole " : "", setting->least, setting->most, value);
    void *field = (char *)settings + setting->offset;
    if (setting->kind == SETTING_WHOLE)
        *(int64_t *)field = (int64_t)value;
    else if (setting->kind == SETTING_FLAG)
        *(bool *)field = value != 0;
    else if (setting->kind == SETTING_BOND)
        *(BondKind *)field = (BondKind)value;
    else
        *(double *)field = value;
    return true;
}

bool settings_change(PolymerSettings *settings, const SettingChanges *changes, Error *error)
{
    PolymerSettings changed = *settings;
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (changes->is_given[i] && !setting_write(&SETTINGS[i], &changed, changes->values[i], error))
            return false;
    }
    if (changed.bond == BOND_FENE && changed.rest_length != settings->rest_length)
        return error_set(error, "rest_length needs bond = \"harmonic\"; a FENE bond settles near 0.97 by itself");
    *settings = changed;
    return true;
}

bool settings_check(const PolymerSettings *settings, const double box[3], Error *error)
{
    if (settings->attraction > 0 && !settings->excluded_volume)
        return error_set(error, "attraction needs excluded_volume, or the beads would fall into one point");
    /* No bead may reach two images of another. */
    double least = settings->attraction > 0 ? 2 * ATTRACTION_RANGE : 4, most = 1e6;
    bool is_open = box[0] == 0 && box[1] == 0 && box[2] == 0;
    for (int axis = 0; axis < 3 && !is_open; axis++) {
        if (!(box[axis] >= least && box[axis] <= most))
            return error_set(error, "each side of the box should be from %g to %g%s, got %g", least, most,
                             settings->attraction > 0 ? " with attraction" : "", box[axis]);
    }
    return true;
}

double settings_pair_range(const PolymerSettings *settings)
{
    return settings->attraction > 0 ? ATTRACTION_RANGE : CORE_RANGE;
}

double settings_breaking_length(const PolymerSettings *settings, const double box[3])
{
    double length = settings->bond == BOND_FENE ? FENE_LENGTH : 240;
    for (int axis = 0; axis < 3 && box[axis] > 0; axis++)
        length = fmin(length, 0.48 * box[axis]);
    return length;
}

bool settings_have_cores(const PolymerSettings *settings)
{
    return settings->excluded_volume || settings->bond == BOND_FENE;
}
