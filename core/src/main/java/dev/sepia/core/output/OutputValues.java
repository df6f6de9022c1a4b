package dev.sepia.core.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.secret.SecretScanner;
import dev.sepia.core.state.StateFile;
import dev.sepia.core.storage.StoredAsJson;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/**
 * The Outputs of one StateVersion, sorted by who may see them.
 *
 * @param workspaceOutputs what members read and Interfaces map
 * @param publicOutputs what the allowlist selects, under its own names
 */
public record OutputValues(
        Map<String, JsonNode> workspaceOutputs, Map<String, Withheld> withheld, Map<String, JsonNode> publicOutputs)
        implements StoredAsJson {
    private static final int MAXIMUM_VALUE_BYTES = 256 * 1024;
    private static final int MAXIMUM_TOTAL_BYTES = 4 * 1024 * 1024;

    static OutputValues of(Map<String, StateFile.Output> outputs, OutputAllowlist allowlist, SecretMask knownSecrets) {
        var values = new TreeMap<String, JsonNode>();
        var withheld = new TreeMap<String, Withheld>();
        outputs.forEach((name, output) -> reasonToWithhold(output, knownSecrets)
                .ifPresentOrElse(reason -> withheld.put(name, reason), () -> values.put(name, output.value())));
        if (Json.MAPPER.writeValueAsBytes(values).length > MAXIMUM_TOTAL_BYTES) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    "outputs_too_large",
                    "The module's Outputs come to more than 4 MiB. Remove the large ones, or mark them sensitive.");
        }
        return new OutputValues(values, withheld, allowlist.select(values, withheld));
    }

    private static Optional<Withheld> reasonToWithhold(StateFile.Output output, SecretMask knownSecrets) {
        if (output.sensitive()) {
            return Optional.of(Withheld.SENSITIVE);
        }
        String text = Json.MAPPER.writeValueAsString(output.value());
        if (text.getBytes(UTF_8).length > MAXIMUM_VALUE_BYTES) {
            return Optional.of(Withheld.TOO_LARGE);
        }
        // The whole text is searched as well, because a secret can be the key of a map.
        boolean secret = knownSecrets.foundIn(text)
                || SecretScanner.scan("", output.value(), knownSecrets).isPresent();
        return secret ? Optional.of(Withheld.SECRET) : Optional.empty();
    }
}
