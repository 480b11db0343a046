package shop

import (
	"fmt"
	"net/http"
)

const maxUpload = 5 << 20

func (s *shop) care(v *visit) { v.render(http.StatusOK, "care", "Plant care", "") }

func (s *shop) careGuide(v *visit) {
	v.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	v.w.Header().Set("Content-Disposition", `attachment; filename="care-guide.txt"`)
	if !s.Has(BugEmptyDownload) {
		_, _ = fmt.Fprint(v.w, "Fern & Friends care guide\n\nWater when the soil is dry.\nTurn the pot every week.\n")
	}
}

// uploadPhoto takes any file, and keeps nothing of it.
func (s *shop) uploadPhoto(v *visit) {
	file, header, err := v.r.FormFile("photo")
	if err != nil {
		v.render(http.StatusUnprocessableEntity, "care", "Plant care", "Choose a file of at most 5 MB.")
		return
	}
	_ = file.Close()
	v.redirect("/care", "Uploaded "+clip(header.Filename))
}
