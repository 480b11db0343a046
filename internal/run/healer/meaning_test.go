package healer

import (
	"strings"
	"testing"
)

func TestRelate(t *testing.T) {
	for want, pairs := range map[relation]string{
		same: `Save > SAVE; Add > + Add; Next > Next »; E-mail > Email; Log in > Login;
			Ｓａｖｅ > Save; 保存 > 保存; Remove {{plant}} > remove {{plant}}`,
		reworded: `Sign in > Log in; Add to cart > Add to basket; Save > Save changes; Email > Email address; Delete > Remove;
			Place order > Place your order; Contact > Contact us; Name > Full name; Video > Videos; Basket > View basket;
			Next > Continue; Remove item > Remove; Checkout > Proceed to checkout`,
		extended: `Save > Save profile; Search > Search plants; Send message > Send; Remove > Remove Fern; Continue > Continue to payment; Add > Add to cart;
			I agree to the terms > I accept the terms and conditions`,
		unrelated: `Deploy > Publish; Email > Phone; Name > Company name; Blog > Careers; Buy Moss > Buy Moss XL; Sign out Ada > Sign out; Submit form > Apply form; 保存 > 删除`,
		opposed: `Cart (3) > Cart (12); Cart (1) > Cart; Pay $10 > Pay €10; Save > Save failed; Pay > Pay unavailable;
			Subscribe > Subscribe to premium; Sign in > Sign in with Passkey; Add > Add to wishlist; Follow > Unfollow; Follow > Following; Remove item > Remove all; Save > Cancel; Save > Don't save; Save > Save as draft;
			Save > Save and close; Delete > Delete account; Delete comment > Delete post; Delete row > Delete rows; Sign in > Sign up;
			Sign in > Sign out; Log in > Log out; Enable > Disable; Activate > Deactivate; Next > Previous; Accept > Decline;
			Billing address > Shipping address; First name > Last name; Password > Confirm password; Page 2 > Page 3;
			Pay $10 > Pay $100; 1.5 > 15; +1 > -1; + > −; Euros to dollars > Dollars to euros; Add to cart > Add to wishlist;
			Add to cart > Remove from cart; Turn on > Turn off; Archive > Delete; Reply > Reply all; Show > Hide; Pay > Pay later;
			Close > Close account; Save > Publish; Subscribe > Unsubscribe; Remove {{a}} > Remove {{b}}; Remove Fern > Remove Cactus; Zoom in > Zoom out`,
	} {
		for pair := range strings.SplitSeq(pairs, ";") {
			was, now, _ := strings.Cut(strings.TrimSpace(pair), " > ")
			if got := relate(newPhrase(was), newPhrase(now), []string{"fern"}); got != want {
				t.Errorf("%q to %q: relation %d, want %d", was, now, got, want)
			}
		}
	}
}
