package dev.sepia.activities.tofu;

import static dev.sepia.activities.tofu.TestWorker.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.state.StateFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StateCustodyTest {
    private static final String RESOURCE = "resource \"terraform_data\" \"kept\" {}\n";
    private static final String BACKEND =
            "terraform {\r\n  backend \"local\" {\r\n    path = \"elsewhere\"\r\n  }\r\n}\r\n";
    private static final String ENCRYPTION = """
            terraform {
              encryption {
                key_provider "pbkdf2" "key" { passphrase = "a long enough passphrase" }
                method "aes_gcm" "aes" { keys = key_provider.pbkdf2.key }
                state {
                  method = method.aes_gcm.aes
                  %s
                }
                plan { method = method.aes_gcm.aes }
              }
            }
            """;

    private TestWorker worker;

    @BeforeEach
    void createWorker(@TempDir Path root) {
        worker = new TestWorker(root);
    }

    static Stream<Arguments> stateElsewhere() {
        return Stream.of(
                Arguments.of("backend.tf", "\uFEFF" + BACKEND),
                Arguments.of("zzz_override.tofu", BACKEND),
                Arguments.of("backend.tofu.json", "{\"terraform\": [{\"backend\": {\"http\": {}}}]}"),
                Arguments.of("cloud.tf.json", "{\"terraform\": {\"cloud\": {}}}"),
                Arguments.of("encryption.tofu", ENCRYPTION.formatted("")),
                Arguments.of("terraform.tfstate", new String(StateFile.empty(), StandardCharsets.UTF_8)),
                Arguments.of(".terraform/terraform.tfstate", "{\"version\": 3, \"backend\": {\"type\": \"http\"}}"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("stateElsewhere")
    void aModuleWithStateElsewhereStartsEmptyOnlyByChoiceAndThenKeepsItsStateHere(String file, String content) {
        String[] files = {"main.tf", RESOURCE, file, content};

        assertThatThrownBy(() -> worker.plan(request(), files))
                .hasFieldOrPropertyWithValue("reason", "state_elsewhere")
                .hasMessageContaining(file);
        ApplyOutcome outcome = worker.apply(worker.plan(request().startEmpty(true), files));

        assertThat(StateFile.read(outcome.state()).addresses())
                .as(outcome.message())
                .containsExactly("terraform_data.kept");
        assertThat(worker.plan(request().priorState(outcome.state()), files)
                        .diff()
                        .isEmpty())
                .isTrue();
    }

    @Test
    void enforcedEncryptionIsRefused() {
        assertThatThrownBy(() ->
                        worker.plan(request().startEmpty(true), "main.tf", ENCRYPTION.formatted("enforced = true")))
                .hasFieldOrPropertyWithValue("reason", "encryption_enforced");
    }

    @Test
    void textThatOnlyLooksLikeABackendIsNotOne() {
        PlanResult plan = worker.plan(request(), "main.tf", """
                # terraform { backend "s3" {} }
                /* terraform {
                  backend "s3" {}
                } */
                locals {
                  quoted = "} terraform { backend \\"s3\\" {} ${join("}", ["{", "$${"])} %{if true}}%{endif}"
                  heredoc = <<-TEXT
                    }
                    terraform {
                      backend "s3" {}
                    }
                    TEXT
                  terraform = { backend = "s3", encryption = {} }
                }
                """ + RESOURCE, "old.tf", BACKEND, "old.tofu", "");

        assertThat(plan.diff().resources()).hasSize(1);
    }

    @Test
    void aBackendAfterTrickyTextIsFound() {
        String tricky = "locals {\n  a = \"{ ${format(\"%s{\", \"\\\"\")} $${\" // {\n  b = <<X\n{\nX\n}\n";

        assertThatThrownBy(() -> worker.plan(request(), "main.tf", tricky + BACKEND))
                .hasMessageStartingWith("main.tf:8 has its own backend block");
    }
}
