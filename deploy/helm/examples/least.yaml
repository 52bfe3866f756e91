# The values that have no default.
image:
  repository: registry.example.edu/stepgrad
publicUrl: https://stepgrad.example.edu
secrets:
  databaseUrl: postgresql://stepgrad:PASSWORD@postgres.example.edu:5432/stepgrad
