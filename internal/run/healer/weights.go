package healer

// A clue is one thing that speaks for or against a candidate. Its strength
// runs from 0 to 1.
type clue int

const (
	always clue = iota
	sameName
	onlyName // and nothing else on the page has it
	rewordedName
	extendedName
	otherName
	sharedWords
	lostName
	renamedAndMoved // a name may change, or a place, but seldom both
	sameID
	otherID
	sameTestID
	otherTestID
	sameField
	otherField
	likeCode // ids with words in common
	prefixedInPlace
	otherCode
	sameLink
	sameLinkPage
	otherLink
	likeLink
	likeClass
	onlyClass
	sameRole
	otherRole
	sameRow
	sameRegion
	otherRegion
	sameLandmarks
	otherLandmarks
	likeNearby
	otherNearby
	likePath
	likePosition
	likeColumn
	likeSize
	elsewhere // in another row or dialog, or of another kind
	clues
)

// A Vector holds a number for each clue: its strength, or its weight.
type Vector [clues]float64

// Dot returns the log-odds that a candidate with the strengths v is the lost
// element, against that being gone.
func (v *Vector) Dot(weights *Vector) (odds float64) {
	for i, strength := range v {
		odds += strength * weights[i]
	}
	return odds
}

// weights holds each clue's log-odds as first guessed, and as `bench/relocate
// -fit` then moved it. The clues that its data lacks keep their guesses.
var weights = [clues]struct{ guessed, fitted float64 }{
	always:          {-6, -6.4},
	sameName:        {5, 4},
	onlyName:        {1, 1.1},
	rewordedName:    {4.4, 4.8},
	extendedName:    {2.8, 2.8},
	otherName:       {-1, -2.5},
	sharedWords:     {2.8, 2.8},
	lostName:        {-1, -0.8},
	renamedAndMoved: {-4.5, -4},
	sameID:          {4.5, 4.4},
	otherID:         {-0.3, 0},
	sameTestID:      {5, 5},
	otherTestID:     {-0.8, -0.8},
	sameField:       {4, 4.1},
	otherField:      {-1, -1.3},
	likeCode:        {1, 1.4},
	prefixedInPlace: {3, 3.3},
	otherCode:       {-2.5, -2.5},
	sameLink:        {3, 2.4},
	sameLinkPage:    {1.2, 1.1},
	otherLink:       {-1.8, -1.8},
	likeLink:        {1, 1.5},
	likeClass:       {0.8, 1},
	onlyClass:       {3.5, 3.5},
	sameRole:        {0.7, 0.8},
	otherRole:       {-0.7, -1.2},
	sameRow:         {1.5, 1.5},
	sameRegion:      {1, 1},
	otherRegion:     {-0.7, -0.7},
	sameLandmarks:   {0.5, 0.7},
	otherLandmarks:  {-1.5, -2.2},
	likeNearby:      {2, 2.5},
	otherNearby:     {-0.5, 0},
	likePath:        {0.8, 0.7},
	likePosition:    {2.2, 2.9},
	likeColumn:      {0.4, 0.4},
	likeSize:        {1, 0.6},
	elsewhere:       {-12, -12},
}

// Weights returns the weights as first guessed, and those in use.
func Weights() (guessed, fitted *Vector) {
	guessed, fitted = new(Vector), new(Vector)
	for i, w := range weights {
		guessed[i], fitted[i] = w.guessed, w.fitted
	}
	return guessed, fitted
}
