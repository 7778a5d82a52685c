// Package audit has only tests, of the project as a whole: the commands in the docs, the order of imports,
// the promises that a release has made, and how the built program behaves under faults.
package audit
