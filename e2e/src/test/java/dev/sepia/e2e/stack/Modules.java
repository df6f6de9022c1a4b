package dev.sepia.e2e.stack;

import dev.sepia.activities.fixtures.TestRepository;

/** Git repositories that hold OpenTofu modules. */
public final class Modules {
    /** One resource and one Output, which repeats the variable {@code greeting}. */
    public static final String GREETER = """
            variable "greeting" {
              type    = string
              default = "hello"
            }
            resource "terraform_data" "greeting" {
              input = var.greeting
            }
            output "greeting" {
              value = terraform_data.greeting.output
            }
            """;

    private Modules() {}

    /** A repository with one commit, of this main.tf. */
    public static TestRepository of(String mainTf) {
        TestRepository repository = TestRepository.create(Scratch.folder("repository"));
        repository.write("main.tf", mainTf).commit();
        return repository;
    }
}
