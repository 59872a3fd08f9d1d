# The figures in docs/polymer.md. ONLY=NAME runs one part: lammps, means, scaling, threads or drawing.
.PHONY: bench-polymer
bench-polymer: $(BUILD)/gimbal
	@$(HEADLESS) GIMBAL=$(abspath $<) $< tests/bench/polymer/run.lua -- $(ONLY)
