/* libFuzzer as a Lua function. The compiler cannot instrument Lua code, so a hook counts its steps from line to line. */
#include <lauxlib.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerRunDriver(int *count, char ***words, int (*try_input)(const uint8_t *bytes, size_t size));
int luaopen_fuzzer(lua_State *L);

enum { COUNTERS = 1 << 16, MOST_WORDS = 16 };

/* libFuzzer finds these by their section, and passes its callback nothing of ours. */
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[COUNTERS];
static lua_State *fuzzed;
static unsigned previous_line;

static void count_line(lua_State *L, lua_Debug *place)
{
    lua_getinfo(L, "S", place);
    unsigned line = (unsigned)place->currentline * 40503U + (unsigned)(place->linedefined * 977 + place->srclen * 31);
    counters[(line ^ previous_line >> 1) % COUNTERS]++;
    previous_line = line;
}

static int try_input(const uint8_t *bytes, size_t size)
{
    lua_pushvalue(fuzzed, 1);
    lua_pushlstring(fuzzed, (const char *)bytes, size);
    previous_line = 0;
    if (lua_pcall(fuzzed, 1, 0, 0) != LUA_OK) {
        fprintf(stderr, "finding: %s\n", lua_tostring(fuzzed, -1));
        abort();
    }
    return 0;
}

/* Takes a function, which raises if an input is mishandled, then libFuzzer's command line. Ends the process. */
static int l_fuzz(lua_State *L)
{
    int count = lua_gettop(L) - 1;
    luaL_argcheck(L, count < MOST_WORDS, MOST_WORDS, "too many words");
    char *list[MOST_WORDS] = {0}, **words = list;
    for (int i = 0; i < count; i++)
        words[i] = (char *)luaL_checkstring(L, i + 2);
    fuzzed = L;
    lua_sethook(L, count_line, LUA_MASKLINE, 0);
    exit(LLVMFuzzerRunDriver(&count, &words, try_input));
}

int luaopen_fuzzer(lua_State *L)
{
    lua_pushcfunction(L, l_fuzz);
    return 1;
}
