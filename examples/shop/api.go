package shop

import (
	"encoding/json"
	"net/http"
)

type apiError struct {
	Error string `json:"error"`
}

func (v *visit) json(status int, body any) {
	v.w.Header().Set("Content-Type", "application/json")
	v.w.WriteHeader(status)
	_ = json.NewEncoder(v.w).Encode(body)
}

func (s *shop) apiPlants(v *visit) { v.json(http.StatusOK, s.search(v.r.FormValue("q"))) }

func (s *shop) apiPlant(v *visit) {
	i := plantIndex(v.r.PathValue("slug"))
	if i < 0 {
		v.json(http.StatusNotFound, apiError{"we do not sell that plant"})
		return
	}
	v.json(http.StatusOK, catalog[i])
}

func (s *shop) apiBasket(v *visit) { v.json(http.StatusOK, v.basket()) }

func (s *shop) apiAdd(v *visit) {
	add := line{Quantity: 1}
	if err := json.NewDecoder(v.r.Body).Decode(&add); err != nil {
		v.json(http.StatusBadRequest, apiError{`send JSON such as {"slug": "fern", "quantity": 1}`})
		return
	}
	message, err := v.put(add)
	if err != nil {
		v.json(http.StatusUnprocessableEntity, apiError{err.Error()})
		return
	}
	v.save(v.w)
	v.json(http.StatusOK, struct {
		basket
		Message string `json:"message"`
	}{v.basket(), message})
}
