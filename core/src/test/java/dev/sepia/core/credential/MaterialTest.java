package dev.sepia.core.credential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.source.GitUrl;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MaterialTest {
    private static final Purpose GENERIC = Purpose.ofProvider(null, null);
    private static final Purpose AWS = Purpose.ofProvider(null, " AWS ");

    @Test
    void valuesSavedOnWindowsAreTheSameAsCleanOnes() {
        var saved = new Material(
                Map.of("\uFEFFTOKEN ", "\uFEFFfirst\r\nsecond\r\n"),
                List.of(new Material.File("key", "\uFEFFone\r\ntwo\r\n", " KEY")),
                Set.of());

        assertThat(saved)
                .isEqualTo(new Material(
                        Map.of("TOKEN", "first\nsecond"),
                        List.of(new Material.File("key", "one\ntwo\n", "KEY")),
                        Set.of()))
                .asString()
                .doesNotContain("first", "one");
    }

    @Test
    void aRegionIsNoSecretInAnyRecipe() {
        Material material =
                env("AWS_ACCESS_KEY_ID", "the-key-id", "AWS_SECRET_ACCESS_KEY", "the-key", "AWS_REGION", "eu-west-1");

        for (Purpose purpose : List.of(AWS, GENERIC)) {
            assertThat(purpose.accept(material, null).secrets()).containsExactlyInAnyOrder("the-key-id", "the-key");
        }
        assertThatThrownBy(() -> GENERIC.accept(
                        new Material(material.values(), List.of(), Set.of("AWS_SECRET_ACCESS_KEY")), null))
                .hasMessageContaining("AWS_SECRET_ACCESS_KEY is a secret");
    }

    @Test
    void theSecretsInsideAFileAreMaskedAloneAndItsPublicFieldsAreNot() {
        String google = """
                {"project_id": "a-project-with-a-long-name", "private_key": "line-one\\nline-two", "extra": [{"password": "short-one"}]}""";
        String ini =
                "[default]\nregion = eu-west-1\naws_session_token = \"quoted-token\"\n  server: https://cluster.example.test\n";
        var material = new Material(
                Map.of(),
                List.of(
                        new Material.File("key.json", google, null),
                        new Material.File("credentials", ini, null),
                        new Material.File("ca.pem", "a public certificate of some length", "CA_FILE")),
                Set.of("CA_FILE"));

        assertThat(material.secrets())
                .containsExactlyInAnyOrder(google, ini, "line-one\nline-two", "short-one", "quoted-token");
    }

    @Test
    void everyModeOfEveryRecipeTakesWhatItRequiresAndNothingLess() {
        for (CredentialRecipe recipe : CredentialRecipe.ALL.subList(1, CredentialRecipe.ALL.size())) {
            Purpose purpose = Purpose.ofProvider(null, recipe.id());
            recipe.authModes().forEach((name, mode) -> {
                Material whole = purpose.accept(holding(mode, mode.required()), name);
                assertThat(whole.secrets()).as(name).isNotEmpty();
                assertThat(purpose.accept(holding(mode, mode.required()), null)).isEqualTo(whole);
                for (String missing : mode.required()) {
                    List<String> rest = mode.names(_ -> true)
                            .filter(other -> !other.equals(missing))
                            .toList();
                    assertThatThrownBy(() -> purpose.accept(holding(mode, rest), name))
                            .hasMessageContaining(missing);
                }
            });
        }
    }

    @Test
    void aCredentialCannotChangeHowOpenTofuRuns() {
        for (String name : List.of("TF_CLI_ARGS", "TF_LOG", "TOFU_X", "PATH", "https_proxy")) {
            assertThatThrownBy(() -> GENERIC.accept(env(name, "value"), null))
                    .hasMessageContaining("cannot set " + name);
        }
        assertThat(GENERIC.accept(env("TF_VAR_token", "value", "TFE_TOKEN", "value"), null)
                        .values())
                .hasSize(2);
        assertThatThrownBy(() -> new Material.File("../state", "content", null))
                .hasMessageContaining("without a folder");
    }

    @Test
    void mistakesAreNamedWithoutRepeatingASecret() {
        assertThatThrownBy(() -> env("pasted/secret", "value"))
                .hasMessageContaining("name must be")
                .hasMessageNotContaining("pasted");
        assertThatThrownBy(() -> env("TOKEN", " \n")).hasMessageContaining("TOKEN must be text");
        assertThatThrownBy(() -> env("TOKEN", "x".repeat(65_537))).hasMessageContaining("64 KiB");
        assertThatThrownBy(() -> AWS.accept(env("AWS_ACCESS_KEY_ID", "pasted", "AWS_SECRET_KEY", "pasted"), null))
                .hasMessageContaining("access_key needs AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY")
                .hasMessageNotContaining("pasted");
    }

    @Test
    void spellingsOfOneScopeCompete() {
        Purpose team = Purpose.ofGit(GitUrl.parse("ssh://git.example.test/team/app"));

        assertThat(team.competesWith(Purpose.ofGit(GitUrl.parse("git@Git.example.test:team/app.git"))))
                .isTrue();
        assertThat(team.competesWith(Purpose.ofGit(GitUrl.parse("ssh://git.example.test/team"))))
                .isFalse();
        assertThat(Purpose.ofRegistry(" https://Registry.example.test:443/ ").host())
                .isEqualTo("registry.example.test");
    }

    private static Material holding(CredentialRecipe.AuthMode mode, List<String> names) {
        return new Material(
                names.stream()
                        .filter(mode.env()::containsKey)
                        .collect(Collectors.toMap(name -> name, name -> "of " + name)),
                names.stream()
                        .filter(mode.files()::containsKey)
                        .map(name -> new Material.File(name, "content", name))
                        .toList(),
                Set.of());
    }

    private static Material env(String... namesAndValues) {
        Map<String, String> values = new HashMap<>();
        for (int index = 0; index < namesAndValues.length; index += 2) {
            values.put(namesAndValues[index], namesAndValues[index + 1]);
        }
        return new Material(values, List.of(), Set.of());
    }
}
