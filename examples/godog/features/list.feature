Feature: Watering list

  Scenario: Adding a plant
    Given the list already holds "Fern"
    When I fill "Plant" with "Cactus"
    And I click the "Add" button
    Then I should see "Cactus"
    And the list has 2 plants
