# Installing, and the source tarball.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

# The man page quotes the help of the programs in HELP_FROM. A cross-build cannot run its own
# programs, so it can name the folder of a native build here.
HELP_FROM ?= $(BUILD)

# Where the files go, each quoted for the shell.
TO_BIN = '$(DESTDIR)$(PREFIX)/bin'
TO_INCLUDE = '$(DESTDIR)$(PREFIX)/include'
TO_LIB = '$(DESTDIR)$(LIBDIR)'
TO_CMAKE = $(TO_LIB)/cmake/nqueens
TO_DOC = '$(DESTDIR)$(PREFIX)/share/doc/nqueens'
TO_MAN = '$(DESTDIR)$(PREFIX)/share/man/man1'
TO_COMPLETIONS = '$(DESTDIR)$(PREFIX)/share/bash-completion/completions'

PROGRAM_NAMES = $(notdir $(PROGRAMS))
COMMAND_NAMES = $(PROGRAM_NAMES) nqueens-slurm-count nqueens-ssh-count

# These keep their places in the tree, so that the links between them hold.
DOCUMENTS := LICENSE CITATION.cff $(wildcard README.md CHANGELOG.md docs/*.* results/*.md results/*.png)

# $(call fill_in,FILE) prints scripts/make/FILE.in with the value of each @NAME@.
fill_in = sed $(foreach name,VERSION SHARED_FILE LOADED_AS CALLER_LDFLAGS OPENMP_LDFLAGS, \
                -e 's|@$(name)@|$($(name))|') scripts/make/$(1).in

# A relative path would be wrong in pkg-config's file, and a "~" that the shell did not expand would
# become the name of a folder.
check_absolute = $(foreach name,PREFIX LIBDIR,$(if $(filter-out /%,$(firstword $($(name)))), \
                   $(error $(name) must be an absolute path, not '$($(name))')))

# $(call link_as,FILE,FOLDER,NAMES) makes each of the other names a symbolic link to FILE.
link_as = for name in $(filter-out $(1),$(3)); do ln -sf $(1) $(2)/$$name || exit; done

.PHONY: install uninstall dist

install: all ## install under PREFIX (default /usr/local); LIBDIR and DESTDIR apply
	$(check_absolute)
	umask 022 && mkdir -p $(TO_BIN) $(TO_INCLUDE) $(TO_LIB)/pkgconfig $(TO_CMAKE) $(TO_MAN) \
	  $(TO_COMPLETIONS) $(TO_DOC)/docs $(TO_DOC)/results
	install $(PROGRAMS) $(TO_BIN)
	install scripts/slurm-count $(TO_BIN)/nqueens-slurm-count
	install scripts/ssh-count $(TO_BIN)/nqueens-ssh-count
	install -m 644 src/nqueens.h $(TO_INCLUDE)
	install -m 644 $(BUILD)/libnqueens.a $(TO_LIB)
	install $(BUILD)/$(SHARED_NAME) $(TO_LIB)/$(SHARED_FILE)
	$(call link_as,$(SHARED_FILE),$(TO_LIB),$(SONAME) $(SHARED_NAME))
	{ printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' | sed 's/[ #]/\\&/g'; \
	  $(call fill_in,nqueens.pc); } >$(TO_LIB)/pkgconfig/nqueens.pc
	{ printf 'set(nqueens_%s [==[%s]==])\n' prefix '$(PREFIX)' libdir '$(LIBDIR)'; \
	  $(call fill_in,nqueens-config.cmake); } >$(TO_CMAKE)/nqueens-config.cmake
	$(call fill_in,nqueens-config-version.cmake) >$(TO_CMAKE)/nqueens-config-version.cmake
	scripts/make/man-page $(addprefix '$(HELP_FROM)'/,$(PROGRAM_NAMES)) >$(TO_MAN)/nqueens.1
	chmod 644 $(TO_LIB)/pkgconfig/nqueens.pc $(TO_CMAKE)/*.cmake $(TO_MAN)/nqueens.1
	for file in $(DOCUMENTS); do install -m 644 $$file $(TO_DOC)/$$file || exit; done
	$(call link_as,nqueens.1,$(TO_MAN),$(COMMAND_NAMES:=.1))
	install -m 644 scripts/make/completion.bash $(TO_COMPLETIONS)/nqueens
	$(call link_as,nqueens,$(TO_COMPLETIONS),$(PROGRAM_NAMES))

uninstall: ## remove what install put there, given the same variables
	$(check_absolute)
	rm -f $(addprefix $(TO_BIN)/,$(COMMAND_NAMES)) $(TO_INCLUDE)/nqueens.h
	rm -f $(addprefix $(TO_LIB)/,libnqueens.a $(SHARED_NAME) $(SONAME) $(SHARED_FILE))
	rm -f $(TO_LIB)/pkgconfig/nqueens.pc $(addprefix $(TO_MAN)/,$(COMMAND_NAMES:=.1))
	rm -f $(addprefix $(TO_COMPLETIONS)/,$(PROGRAM_NAMES))
	rm -rf $(TO_CMAKE) $(TO_DOC)

# Naming .git keeps git from archiving some repository that an unpacked tarball happens to lie in.
dist: ## a tarball of the last commit, in the build folder
	@mkdir -p $(BUILD)
	git --git-dir=.git archive --prefix=nqueens-$(VERSION)/ -o $(BUILD)/nqueens-$(VERSION).tar.gz HEAD
