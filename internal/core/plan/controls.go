package plan

// Names that say more of an operation.
const (
	ByKeys = "keys"   // a Fill sends real keys, even if nothing is known to listen to them
	Member = "member" // a CheckValue asks about one of the things that are chosen
	Arrive = "arrive" // a Navigate claims to end at its address
)

// Kinds of element that widgets are made of.
const (
	RoleEditor   = "editor"       // a rich text editor, or else a text area
	RoleTextArea = "text area"    // a text area, or else an editor
	RoleToast    = "toast"        // a message that floats over the page
	RoleError    = "error"        // an error message; Near a field, one of that field's own
	RoleSpinner  = "spinner"      // what shows that the page is busy
	RoleChip     = "chip"         // a chip or a tag
	RoleCloser   = "close button" // what takes away the chip, toast or dialog that it is In
	RoleDropZone = "drop zone"    // a place to drop files on
)
