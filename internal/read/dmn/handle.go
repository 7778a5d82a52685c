package dmn

// Handle lets a public package wrap a Table with its fields hidden, as model.Handle does for a model.
type Handle struct{ table *Table }

// Wrap returns t's handle.
func Wrap(t *Table) *Handle { return &Handle{t} }

// Unwrap returns the table behind h.
func Unwrap(h *Handle) *Table { return h.table }
