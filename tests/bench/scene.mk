# The figures in docs/scenes.md.
.PHONY: bench-scene
bench-scene: $(BUILD)/gimbal
	@$(HEADLESS) $< render tests/bench/scene/run.lua --frames 3 -o $(BUILD)/scene.png
