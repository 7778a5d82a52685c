package rows

// BeforeWaiting makes the reader call first whenever it is about to wait for input, ahead of Options.Idle.
func (r *Reader) BeforeWaiting(first func() error) {
	then := r.in.idle
	r.in.idle = func() error {
		if err := first(); err != nil || then == nil {
			return err
		}
		return then()
	}
}
