# godog runs these features, so `openqa generate` leaves them alone.
exclude: [features]
