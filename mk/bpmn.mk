CASES += bpmn

.PHONY: speed-bpmn
bench: speed-bpmn

# The table of docs/performance.md for diagrams and decision tables.
speed-bpmn: build
	@go run ./scripts/bpmnspeed -shared $(SHARED)
