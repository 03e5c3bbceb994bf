# Lua, GMP and utf8proc, built from Debian's sources for a system that Debian has no packages for.
# The port sets CC, AR, LIBRARY_FLAGS and GMP_OPTIONS.
SOURCES = $(CURDIR)/build/tools/sources
LIBRARIES = $(abspath $(BUILD))/libraries
override LUA_INCDIR = $(LIBRARIES)/include
override LDFLAGS += -L$(LIBRARIES)/lib

BASIC_LIBRARIES = $(foreach name,gmp lua utf8proc,$(LIBRARIES)/lib/lib$(name).a)
$(BUILD)/flags: | $(BASIC_LIBRARIES)

$(SOURCES)/%: | prepare
	@scripts/make/debian.sh $@ source $(or $(PACKAGE),$*)

# Begins a recipe's line: enters an empty folder in which to build the target.
ENTER = echo Building $(@F) for $(CROSS) && rm -rf $@.work && mkdir -p $@.work $(LUA_INCDIR) && cd $@.work

# library_of SOURCES-AND-FLAGS
library_of = $(ENTER) && $(CC) $(LIBRARY_FLAGS) -w -c $1 && $(AR) rcs $@ *.o

# Debian's luaconf.h includes a header that its own build would make.
$(LIBRARIES)/lib/liblua.a: | $(SOURCES)/lua5.4
	@mkdir -p $(LUA_INCDIR) && cp $|/src/lua.h $|/src/luaconf.h $|/src/lualib.h $|/src/lauxlib.h $(LUA_INCDIR)
	@echo '#define DEB_HOST_MULTIARCH "$(CROSS)"' > $(LUA_INCDIR)/lua5.4-deb-multiarch.h
	@$(call library_of,-DLUA_COMPAT_5_3 -I$(LUA_INCDIR) $$(ls $|/src/*.c | grep -v '/luac\?\.c$$'))

$(LIBRARIES)/lib/libutf8proc.a: | $(SOURCES)/utf8proc
	@$(call library_of,-DUTF8PROC_STATIC $|/utf8proc.c)
	@cp $|/utf8proc.h $(LUA_INCDIR)

# Debian takes GMP's manual out, though configure still looks for its folder. The files are given
# one date, or make would want to remake configure. Rationals, floats and printf are not needed.
$(LIBRARIES)/lib/libgmp.a: | $(SOURCES)/gmp
	@$(ENTER) && cp -R $|/. . && mkdir -p doc && touch doc/Makefile.in && find . -exec touch -r configure {} + && \
	  { ./configure --disable-shared CC_FOR_BUILD=gcc CFLAGS='$(LIBRARY_FLAGS)' LIBS= LDFLAGS= $(GMP_OPTIONS) \
	    >log 2>&1 || { tail log; false; }; }
	@cd $@.work && { $(MAKE) SUBDIRS='mpn mpz' MPF_OBJECTS= MPQ_OBJECTS= PRINTF_OBJECTS= SCANF_OBJECTS= \
	  >log 2>&1 || { tail log; false; }; }
	@cp $@.work/gmp.h $(LUA_INCDIR) && cp $@.work/.libs/libgmp.a $@

# GMP's licence asks that its source go with a program that holds it, and that it can be replaced.
GMP_LIBRARY = -lgmp
$(BUILD)/gmp-source.tar.gz: | $(SOURCES)/gmp
	@mkdir -p $(@D)
	@tar -czf $@ -C $(SOURCES) --exclude=.pc gmp

.PRECIOUS: $(SOURCES)/%
