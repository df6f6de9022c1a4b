package dev.sepia.core.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.json.Json;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.state.StateFile;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputValuesTest {
    private static final SecretMask KNOWN = SecretMask.of(List.of("plum-orchard"));

    @Test
    void keepsOnlyTheNamesOfWhatIsSensitiveSecretOrHuge() {
        OutputValues values = OutputValues.of(
                Map.of(
                        "url", open("https://app.example.test"),
                        "marked", new StateFile.Output(Json.MAPPER.valueToTree("x"), true),
                        "leaked", open(Map.of("link", "https://app.example.test/plum-orchard")),
                        "keyed", open(Map.of("plum-orchard", 1)),
                        "shaped", open("redis://:" + "hunter2@cache"),
                        "huge", open("x".repeat(300_000))),
                OutputAllowlist.NONE,
                KNOWN);

        assertThat(values.workspaceOutputs()).containsOnlyKeys("url");
        assertThat(values.withheld())
                .isEqualTo(Map.of(
                        "marked", Withheld.SENSITIVE,
                        "leaked", Withheld.SECRET,
                        "keyed", Withheld.SECRET,
                        "shaped", Withheld.SECRET,
                        "huge", Withheld.TOO_LARGE));
    }

    @Test
    void takesAThousandOutputsButNotMoreThanFourMebibytes() {
        assertThat(OutputValues.of(thousand(1_000), OutputAllowlist.NONE, KNOWN).workspaceOutputs())
                .hasSize(1_000);
        assertThatThrownBy(() -> OutputValues.of(thousand(5_000), OutputAllowlist.NONE, KNOWN))
                .hasMessageContaining("4 MiB");
    }

    @Test
    void publishesWhatTheAllowlistNamesAndSkipsWhatItCannot() {
        OutputAllowlist allowlist = allowlist("""
                {"home": {"from": "url", "type": "url", "required": true},
                 "gone": {"from": "missing", "type": "string"},
                 "hidden": {"from": "url", "type": "url", "sensitive": true},
                 "api_key": {"from": "url", "type": "string"}}""");

        OutputValues values = OutputValues.of(Map.of("url", open("https://app.example.test")), allowlist, KNOWN);

        assertThat(values.publicOutputs()).containsOnlyKeys("home");
        assertThat(allowlist(Json.MAPPER.writeValueAsString(allowlist))).isEqualTo(allowlist);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": {"from": "port", "type": "url"}}                       | the Output port is not of the type url
            {"a": {"from": "none", "type": "json", "required": true}}    | the Output none is required, but does not exist
            {"a": {"type": "json"}}                                      | outputAllowlist.a.from is required
            {"a": {"from": "port"}}                                      | outputAllowlist.a.type is required
            {"a b": {"from": "port", "type": "json"}}                    | Each key of outputAllowlist must be
            """)
    void saysWhatIsWrongWithAnAllowlist(String allowlist, String message) {
        assertThatThrownBy(() -> OutputValues.of(Map.of("port", open(80)), allowlist(allowlist), KNOWN))
                .hasMessageContaining(message);
    }

    private static Map<String, StateFile.Output> thousand(int length) {
        return IntStream.range(0, 1_000)
                .boxed()
                .collect(Collectors.toMap(index -> "o" + index, _ -> open("x".repeat(length))));
    }

    private static OutputAllowlist allowlist(String json) {
        return Json.MAPPER.readValue(json, OutputAllowlist.class);
    }

    private static StateFile.Output open(Object value) {
        return new StateFile.Output(Json.MAPPER.valueToTree(value), false);
    }
}
