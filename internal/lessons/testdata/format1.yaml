tabask-lessons: 1
last-id: 5
tables:
  - columns: [Date, Region, Product, Quantity, Amount]
    lessons:
      - id: 1
        question: how much did we make in the north
        program: of(sum(Amount), is(Region, "North"))
        taught: "2025-06-15"
      - id: 3
        synonym: haul
        column: Amount
        taught: "2025-06-15"
      - id: 4
        term: big order
        program: greater(Quantity, 50)
        taught: "2025-06-15"
  - columns: [Year, Country, City, Nations]
    lessons:
      - id: 2
        question: When did China host the Olympics?
        program: R[Year].Country.China
        taught: "2025-06-16"
