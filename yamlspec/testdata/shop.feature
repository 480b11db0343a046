@shop @url:http://localhost:3000 @timeout:2m
Feature: Shop
  As a customer
  I want plants

  Background:
    Given I go to /

  @smoke @use:admin @slow
  Scenario: Orders
    When I log in
      | user | ann |
    And I fill in the form with:
      | field | value |
      | Zip   | 01234 |
      | City  | Ulm   |
    And I fill in the following:
      | Username | Password |
      | bob      | s3cret   |
    And I fill "Note" with:
      """
      Ring "twice"
      then wait
      """
    * I click "<name>" in the "<row>" row
      | name | row  |
      | Add  | Fern |
      | Add  | Ivy  |
    Then I should not see the following:
      | Error  |
      | Failed |
    But the basket lists, in order:
      | Fern | 1 |
      | Ivy  | 2 |

  Rule: Stock
    Background:
      Given I go to /stock

    Scenario Outline: Counts <plant>
      Then I should see <count> "<plant>" rows

      Examples:
        | plant | count |
        | Fern  | 01    |
        | Ivy   | 2     |

      @skip
      Examples: Rare
        | plant | count |
        | Moss  | 0     |

    @only
    Scenario Outline: Shows
      Then I should <see> "Sold out"

      Examples:
        | see     |
        | see     |
        | not see |
