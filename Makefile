# `make` builds build/gimbal. README.md describes the other targets.
BUILD ?= build
MAKEFLAGS += --no-builtin-rules -j$(shell nproc)

LIBRARIES := glfw3 epoxy stb
OPTIMIZE ?= -O2 -g1
# No fused multiply-add unless asked for by name: pictures must not depend on the processor.
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -fopenmp -ffp-contract=off -fno-math-errno
INCLUDES = -Icore -Ibindings -I$(BUILD) $(patsubst -I%,-isystem %,$(shell pkg-config --cflags lua5.4 $(LIBRARIES)))
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wstrict-prototypes -Wmissing-prototypes
COMPILE = $(CC) $(LANGUAGE) $(INCLUDES) $(WARNINGS) $(OPTIMIZE) $(CFLAGS) -MMD -MP
LINK = $(CC) -fopenmp $(OPTIMIZE) $(LDFLAGS)
CORE_LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lgif -lm
# Lua is linked statically, as calls into a shared one cost every vertex; -E lets scripts load C modules.
LUA_LIBS := -l:liblua5.4.a -Wl,-E -ldl

sources = $(sort $(shell find $(1) -type f -name '$(2)'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,$(1),*.c))
CORE_OBJECTS := $(call objects,core) $(BUILD)/embedded.o
BINDING_OBJECTS := $(call objects,bindings)
CORE_TESTS := $(patsubst %.c,$(BUILD)/%,$(call sources,tests/core,*_test.c))

FONTS := $(addprefix /usr/share/fonts/truetype/liberation2/Liberation,Sans-Regular.ttf Serif-Regular.ttf Mono-Regular.ttf)
EMBEDDED := $(call sources,scripts/gimbal,*.lua) $(call sources,core,*.glsl) $(FONTS)

.PHONY: all test test-core clean FORCE
.SECONDARY:
all: $(BUILD)/gimbal

$(BUILD)/gimbal: $(BINDING_OBJECTS) $(CORE_OBJECTS)
	$(LINK) -o $@ $^ $(LUA_LIBS) $(CORE_LIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# Rewritten only when the list of files changes.
$(BUILD)/embedded.c: FORCE
	@mkdir -p $(@D)
	@scripts/build/embed $(EMBEDDED) >$@.new && (cmp -s $@.new $@ || cp $@.new $@)

$(BUILD)/embedded.o: $(BUILD)/embedded.c $(EMBEDDED)
	$(COMPILE) -c -o $@ $<

$(BUILD)/libcore.a: $(CORE_OBJECTS)
	rm -f $@ && $(AR) rcsT $@ $^

$(BUILD)/tests/core/%_test: $(BUILD)/tests/core/%_test.o $(BUILD)/libcore.a
	$(LINK) -o $@ $^ -lcmocka $(CORE_LIBS)

test: test-core

test-core: $(CORE_TESTS)
	set -e; for test in $^; do $$test; done

clean:
	rm -rf $(BUILD)

-include $(wildcard $(patsubst %.o,%.d,$(CORE_OBJECTS) $(BINDING_OBJECTS)) $(CORE_TESTS:=.d))
