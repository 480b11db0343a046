package recording

// CountHealed returns how many recordings in the tests folder a heal has changed.
func (st *Store) CountHealed() (n int) {
	for _, lock := range lockFiles(st.opts, nil) {
		doc, err := load(fromRoot(st.opts, lock))
		if err != nil {
			continue // the tests that own the file report it
		}
		for _, g := range groups(lock, doc) {
			for _, r := range g.Records {
				if r.Healed {
					n++
				}
			}
		}
	}
	return n
}
