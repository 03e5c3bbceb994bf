# 64-bit ARM Linux, with Debian's own interpreter and libraries for it, run by qemu.
ROOT = $(CURDIR)/build/tools/arm64
ARM = aarch64-linux-gnu
override CC = $(ARM)-gcc
override CFLAGS = -O2 $(STRICT)
override LUA_INCDIR = $(ROOT)/usr/include/lua5.4
override CPPFLAGS = -idirafter $(ROOT)/usr/include -idirafter $(ROOT)/usr/include/$(ARM)
override LDFLAGS = -L/usr/$(ARM)/lib -L$(ROOT)/usr/lib/$(ARM) -Wl,-rpath-link,$(ROOT)/usr/lib/$(ARM):$(ROOT)/lib/$(ARM)

EMULATOR = qemu-aarch64 -cpu cortex-a72 -L $(ROOT)
INTERPRETER = $(ROOT)/usr/bin/lua5.4

# Lua runs eight times slower under qemu. The command is the same Lua on every processor, so only its C is tested.
LUA_TESTS := $(filter-out tests/cli/% tests/lua/test_docs.lua,$(LUA_TESTS)) tests/cli/test_archives.lua

$(BUILD)/flags: | $(INTERPRETER)
$(INTERPRETER): | prepare
	@scripts/make/debian.sh $(ROOT) arm64 lua5.4 liblua5.4-dev libgmp-dev libutf8proc-dev lua-luv libzip-dev
