# libFuzzer on the board reader, under ASan and UBSan. What it finds stays in $(BUILD)/fuzz.
FUZZ_SECONDS ?= 60
FUZZ_SEED ?= 1
FUZZ_SOURCES := tests/fuzz/fuzz_reader.c $(wildcard src/formats/*.c) src/core/board.c src/core/u128.c

.PHONY: fuzz

fuzz: $(BUILD)/fuzz/reader ## fuzz the board reader for FUZZ_SECONDS (default 60); needs clang
	@mkdir -p $(<D)/corpus
	$< -max_total_time=$(FUZZ_SECONDS) -seed=$(FUZZ_SEED) -timeout=10 -artifact_prefix=$(<D)/ $(<D)/corpus tests/boards

$(BUILD)/fuzz/reader: $(FUZZ_SOURCES) $(wildcard src/formats/*.h src/core/*.h src/util/*.h) src/nqueens.h
	@scripts/setup clang
	@mkdir -p $(@D)
	$(call say,LINK) clang $(filter-out -fopenmp,$(SOURCE_FLAGS)) -g -O1 \
	  -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all $(FUZZ_SOURCES) -o $@
