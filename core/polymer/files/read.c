/* The outline of a data file: a title, a header of counts and box bounds, then sections under headings. */
#include "polymer/files/data_file.h"

#include "platform/interrupt.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

static const char *const COUNT_NAMES[COUNT_KINDS] = {"atoms", "bonds", "angles"};

static bool read_count(DataFile *file, int kind)
{
    const Lines *lines = &file->lines;
    int64_t *count = &file->counts[kind], most = kind == COUNT_ATOMS ? POLYMER_MOST_BEADS : 10L * POLYMER_MOST_BEADS;
    file->count_lines[kind] = lines->number;
    if (!lines_wholes(lines, lines->words.items, 1, "the count", count))
        return false;
    if (*count < 0 || *count > most)
        return lines_fail(lines, "there should be from 0 to %" PRId64 " %s, got %" PRId64, most, COUNT_NAMES[kind],
                          *count);
    return true;
}

static bool read_bounds(DataFile *file, int axis)
{
    double bounds[2];
    if (!lines_numbers(&file->lines, file->lines.words.items, 2, "a bound of the box", bounds))
        return false;
    file->box.low[axis] = bounds[0];
    file->box.size[axis] = bounds[1] - bounds[0];
    file->box_line = file->lines.number;
    return bounds[0] < bounds[1] || lines_fail(&file->lines, "the lower bound should be less than the upper");
}

static bool require_zeros(const Lines *lines, int count, const char *complaint)
{
    double values[3] = {0};
    if (!lines_numbers(lines, lines->words.items, count, "the value", values))
        return false;
    return (values[0] == 0 && values[1] == 0 && values[2] == 0) || lines_fail(lines, "%s", complaint);
}

static bool read_header_line(DataFile *file)
{
    static const char *const BOUNDS[] = {"xlo xhi", "ylo yhi", "zlo zhi"};
    const Lines *lines = &file->lines;
    const Words *words = &lines->words;
    for (int i = 0; i < 3; i++) {
        if (words_spell(words, 1, COUNT_NAMES[i]))
            return read_count(file, i);
        if (words_spell(words, 2, BOUNDS[i]))
            return read_bounds(file, i);
    }
    if (words_spell(words, 1, "dihedrals") || words_spell(words, 1, "impropers"))
        return require_zeros(lines, 1, "the model has no dihedrals or impropers");
    if (words_spell(words, 3, "xy xz yz"))
        return require_zeros(lines, 3, "the box is tilted, and only upright ones can be loaded");
    if (words_spell(words, 2, "types") || words_spell(words, 3, "per atom"))
        return true;
    return lines_fail(lines, "expected a line of a LAMMPS header, such as '100 atoms' or '0 20 xlo xhi'");
}

/* Charge has as many columns as bond. Any other word may be an ordinary comment. */
static bool is_other_style(const char *style)
{
    return !strcasecmp(style, "charge") || !strcasecmp(style, "full") || !strcasecmp(style, "atomic");
}

static bool read_atom(DataFile *file)
{
    const Lines *lines = &file->lines;
    const char *const *words = lines->words.items;
    if (is_other_style(file->style))
        return lines_fail(lines, "the atom style should be bond, angle or molecular, got %.40s", file->style);
    if (lines->words.count != 6 && lines->words.count != 9)
        return lines_fail(lines,
                          "expected 'ID molecule type x y z' and perhaps three image flags, as in atom style "
                          "bond, angle or molecular, got %d values",
                          lines->words.count);
    int64_t ids[3], image[3] = {0};
    AtomEntry atom = {.line = lines->number};
    if (!lines_wholes(lines, words, 3, "an atom's ID, molecule or type", ids) ||
        !lines_numbers(lines, words + 3, 3, "a coordinate", atom.position) ||
        !lines_wholes(lines, words + 6, lines->words.count - 6, "an image flag", image))
        return false;
    atom.id = ids[0];
    atom.molecule = ids[1];
    for (int axis = 0; axis < 3; axis++)
        atom.position[axis] = fma((double)image[axis], file->box.size[axis], atom.position[axis]);
    array_push(&file->atoms, atom);
    return true;
}

static bool read_velocity(DataFile *file)
{
    const Lines *lines = &file->lines;
    VectorEntry entry = {.line = lines->number};
    if (lines->words.count != 4)
        return lines_fail(lines, "expected 'ID vx vy vz', got %d values", lines->words.count);
    if (!lines_wholes(lines, lines->words.items, 1, "an atom's ID", &entry.atom) ||
        !lines_numbers(lines, lines->words.items + 1, 3, "a velocity", entry.vector))
        return false;
    array_push(&file->velocities, entry);
    return true;
}

static bool read_link(const Lines *lines, int size, LinkEntries *entries)
{
    int64_t ids[5] = {0};
    if (lines->words.count != 2 + size)
        return lines_fail(lines, "expected an ID, a type and %d atoms, got %d values", size, lines->words.count);
    if (!lines_wholes(lines, lines->words.items, 2 + size, "an ID or a type", ids))
        return false;
    array_push(entries, (LinkEntry){{ids[2], ids[3], ids[4]}, lines->number});
    return true;
}

static bool read_bond(DataFile *file)
{
    return read_link(&file->lines, 2, &file->bonds);
}

static bool read_angle(DataFile *file)
{
    return read_link(&file->lines, 3, &file->angles);
}

typedef struct {
    const char *heading;
    bool (*read_line)(DataFile *file);
} Section;

static const Section *find_section(const Words *words)
{
    static const Section SECTIONS[] = {
        {"Atoms", read_atom},
        {"Velocities", read_velocity},
        {"Bonds", read_bond},
        {"Angles", read_angle},
        {"Masses", data_file_read_mass},
        {"Bond Coeffs", data_file_read_bond_type},
        {"Angle Coeffs", data_file_read_angle_type},
        {"Pair Coeffs", data_file_read_pair_type},
        {"PairIJ Coeffs", data_file_read_pair_of_types},
    };
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (words_spell(words, 0, SECTIONS[i].heading))
            return &SECTIONS[i];
    }
    return NULL;
}

static bool check_count(const DataFile *file, int kind, const char *heading, size_t found)
{
    if ((int64_t)found == file->counts[kind])
        return true;
    return lines_fail_at(&file->lines, file->count_lines[kind] ? file->count_lines[kind] : file->lines.number,
                         "the header counts %" PRId64 " %s, but the file has %zu lines of %s", file->counts[kind],
                         COUNT_NAMES[kind], found, heading);
}

static bool check_whole(const DataFile *file)
{
    if (file->counts[COUNT_ATOMS] == 0)
        return lines_fail_at(&file->lines, 1, "expected a title, then a LAMMPS header with a line such as '100 atoms'");
    if (file->box.size[0] * file->box.size[1] * file->box.size[2] == 0)
        return lines_fail_at(&file->lines, file->count_lines[COUNT_ATOMS],
                             "the header should give the box, in lines ending 'xlo xhi', 'ylo yhi' and 'zlo zhi'");
    return check_count(file, COUNT_ATOMS, "Atoms", file->atoms.count) &&
           (!file->velocities.count || check_count(file, COUNT_ATOMS, "Velocities", file->velocities.count)) &&
           check_count(file, COUNT_BONDS, "Bonds", file->bonds.count) &&
           check_count(file, COUNT_ANGLES, "Angles", file->angles.count);
}

bool data_file_read(DataFile *file)
{
    Lines *lines = &file->lines;
    const Section *section = &(Section){"", read_header_line};
    lines_next(lines); /* the title */
    while (lines_next(lines)) {
        const char *word = lines->words.items[0];
        if (interrupt_requested())
            return lines_fail(lines, "interrupted");
        if (isalpha((unsigned char)*word)) {
            section = find_section(&lines->words);
            if (!section)
                return lines_fail(lines,
                                  "'%.40s' does not start a section that can be loaded: Atoms, Velocities, "
                                  "Bonds, Angles, Masses, or Pair, Bond or Angle Coeffs",
                                  word);
            file->style = lines->comment.items[0];
            file->section_lines = 0;
            continue;
        }
        file->section_lines += *word != 0;
        if (!(*word ? section->read_line(file) : data_file_read_note(file)))
            return false;
    }
    return check_whole(file);
}
