# The teaching program. It borrows the command's argument parser, and the reference engines.
TEXTBOOK_SOURCES := $(wildcard src/textbook/*.c) src/cli/arguments.c src/cli/messages.c \
                    src/formats/line_source.c src/formats/position.c src/formats/solution_writer.c
PROGRAMS += $(BUILD)/nqueens-textbook

all: $(BUILD)/nqueens-textbook

$(BUILD)/nqueens-textbook: $(call objects,$(TEXTBOOK_SOURCES)) $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ -o $@
