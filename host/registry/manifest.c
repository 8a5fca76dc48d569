#include "registry/manifest.h"

#include <ctype.h>
#include <link.h>
#include <unistd.h>

enum { NOTE_TYPE = 1, MOST_NOTE_BYTES = 1 << 20, MOST_SEGMENTS = 256 };

static const char note_owner[] = "Tenon";

// The linker defines this: the header of libtenon itself, which says what this machine can load.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

// ---- The strings

static bool is_plugin_name(const char *name) {
  for (const char *at = name; *at; at++)
    if (!isalnum((unsigned char)*at) && !strchr("-_.", *at))
      return false;
  return *name && *name != '-';
}

static char *parse_contents(manifest *self, char *contents) {
  entry_list *list = &self->provides;
  char *rest = NULL;
  for (char *word; (word = strtok_r(contents, " \t\n", &rest)); contents = NULL) {
    if (strcmp(word, "needs") == 0) {
      list = &self->needs;
      continue;
    }
    if (strcmp(word, "when") == 0 && (self->listens_when = strtok_r(NULL, " \t\n", &rest)))
      continue;
    char *colon = strchr(word, ':');
    if (!colon || colon == word || !colon[1])
      return format_string("its manifest has '%s' in place of KIND:NAME, as in pass:cse", word);
    uint64_t id = tn_hash(word, strlen(word));
    TN_FOR_EACH (earlier, *list)
      if (earlier->id == id)
        return format_string("its manifest lists %s twice", word);
    *colon = '\0';
    TN_PUSH(*list, (tn_entry){.kind = word, .name = colon + 1, .id = id});
  }
  return NULL;
}

char *manifest_from_strings(manifest *self, const char *name, const char *version,
                            const char *contents) {
  *self = (manifest){.text = format_string("%s%c%s%c%s", name, 0, version, 0, contents)};
  size_t version_at = strlen(name) + 1;
  self->name = self->text;
  self->version = self->text + version_at;
  if (!is_plugin_name(name))
    return format_string("'%s' cannot be a plugin's name; use letters, digits, '-', '_' and '.'",
                         name);
  return parse_contents(self, self->text + version_at + strlen(version) + 1);
}

void manifest_release(manifest *self) {
  tn_free(self->text);
  TN_RELEASE(self->provides);
  TN_RELEASE(self->needs);
}

// ---- The ELF file

static bool lies_within(const open_file *file, uint64_t offset, uint64_t size) {
  return offset <= file->size && size <= file->size - offset;
}

static bool read_at(const open_file *file, uint64_t offset, void *bytes, size_t size) {
  if (!lies_within(file, offset, size))
    return false;
  if (offset + size > file->start.size)
    return pread(file->descriptor, bytes, size, (off_t)offset) == (ssize_t)size;
  copy_bytes(bytes, file->start.data + offset, size);
  return true;
}

static char *cut_short(void) {
  return format_string("the file is cut short; build or copy it again");
}

static char *read_header(const open_file *file, ElfW(Ehdr) * header) {
  if (memcmp(file->start.data, ELFMAG, MIN(file->start.size, SELFMAG)) != 0)
    return format_string("it is not a shared library; a plugin is built with cc -shared -fPIC");
  if (!read_at(file, 0, header, sizeof(*header)))
    return cut_short();
  if (header->e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS] ||
      header->e_ident[EI_DATA] != __ehdr_start.e_ident[EI_DATA] ||
      header->e_machine != __ehdr_start.e_machine)
    return format_string("it was built for another kind of machine");
  if (header->e_type != ET_DYN || header->e_phentsize != sizeof(ElfW(Phdr)) ||
      header->e_phnum > MOST_SEGMENTS)
    return format_string("it is not a shared library; link it with -shared");
  if (!lies_within(file, header->e_shoff, (uint64_t)header->e_shnum * header->e_shentsize))
    return cut_short();
  return NULL;
}

// The data of Tenon's note among `notes`, or no data.
static tn_string find_note(tn_string notes, size_t alignment) {
  ElfW(Nhdr) header;
  for (size_t at = 0; at + sizeof(header) <= notes.size;) {
    memcpy(&header, notes.data + at, sizeof(header));
    size_t owner_at = at + sizeof(header);
    size_t data_at = round_up(owner_at + header.n_namesz, alignment);
    if (data_at + header.n_descsz > notes.size)
      break;
    if (header.n_type == NOTE_TYPE && header.n_namesz == sizeof(note_owner) &&
        memcmp(notes.data + owner_at, note_owner, sizeof(note_owner)) == 0)
      return (tn_string){notes.data + data_at, header.n_descsz};
    at = round_up(data_at + header.n_descsz, alignment);
  }
  return (tn_string){0};
}

// A note holds the ABI's number and then three strings, each with its NUL.
static char *parse_note(manifest *self, tn_string note) {
  uint32_t abi = 0;
  if (note.size > sizeof(abi))
    memcpy(&abi, note.data, sizeof(abi));
  if (abi > TN_ABI_VERSION)
    return format_string("it was built for ABI version %u, and this Tenon (%s) has version %d; "
                         "update Tenon, or build the plugin against this one",
                         abi, TENON_VERSION, TN_ABI_VERSION);
  const char *strings[3];
  size_t at = sizeof(abi);
  for (size_t i = 0; i < TN_COUNT(strings); i++) {
    if (at >= note.size || !memchr(note.data + at, '\0', note.size - at))
      return format_string("its manifest is damaged; build it again");
    strings[i] = note.data + at;
    at += strlen(strings[i]) + 1;
  }
  return manifest_from_strings(self, strings[0], strings[1], strings[2]);
}

// False if the segment does not have the note.
static bool read_notes(manifest *self, const open_file *file, const ElfW(Phdr) * segment,
                       char **error) {
  if (segment->p_type != PT_NOTE || segment->p_filesz > MOST_NOTE_BYTES)
    return false;
  char *notes = tn_allocate(segment->p_filesz, 1);
  tn_string note = {0};
  if (read_at(file, segment->p_offset, notes, segment->p_filesz))
    note = find_note((tn_string){notes, segment->p_filesz}, segment->p_align == 8 ? 8 : 4);
  bool is_found = note.data != NULL;
  if (is_found)
    *error = parse_note(self, note);
  tn_free(notes);
  return is_found;
}

char *manifest_from_library(manifest *self, const open_file *file) {
  *self = (manifest){0};
  ElfW(Ehdr) header = {0};
  char *error = read_header(file, &header);
  if (error)
    return error;
  ElfW(Phdr) segments[MOST_SEGMENTS];
  size_t count = header.e_phnum;
  if (!read_at(file, header.e_phoff, segments, count * sizeof(*segments)))
    return cut_short();
  for (size_t i = 0; i < count; i++)
    if (!lies_within(file, segments[i].p_offset, segments[i].p_filesz))
      return cut_short();
  for (size_t i = 0; i < count; i++)
    if (read_notes(self, file, &segments[i], &error))
      return error;
  return format_string("it is not a Tenon plugin, as it has no manifest; see TN_PLUGIN in "
                       "<tenon/plugin.h>");
}
