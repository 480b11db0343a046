Feature: Basket

  Background:
    Given I go to /

  @smoke
  Scenario Outline: Adds <plant>
    When I click "<plant>"
    Then I see "1 item"

    Examples:
      | plant |
      | Fern  |
      | Ivy   |
