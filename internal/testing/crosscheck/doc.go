// Package crosscheck holds tests only. They set the engines against brute force (internal/testing/oracle), against each
// other and against laws, on random models. `make soak` runs them for long, with fresh seeds.
package crosscheck
