# The Python package's own library, which wheel_hook.py asks for. It links no OpenMP runtime. It has
# no soname either, so the loader never gives it to another module that wants libnqueens.
PYTHON_OBJECTS := $(filter-out %/team.o,$(LIBRARY_OBJECTS)) \
                  $(call objects,$(PYTHON_SOURCES) $(wildcard src/formats/*.c))

$(BUILD)/libnqueens-python.so: $(PYTHON_OBJECTS)
	$(call say,LINK) $(CC) -shared -pthread $(OPTIMIZE) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@
