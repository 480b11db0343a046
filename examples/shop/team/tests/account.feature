Feature: Account

  Scenario: Only a customer reaches the account
    Given I am logged in as "bob" with "aloe-vera-7"
    When I click "Log out"
    And I go to the account page
    Then I am on the login page
