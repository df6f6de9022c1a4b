package dev.sepia.core.installation;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where Temporal is. The API and the worker both read these.
 *
 * @param address the frontend's host:port
 * @param uiUrl where a browser finds Temporal's UI; empty if nowhere
 */
@ConfigurationProperties("sepia.temporal")
public record TemporalSettings(
        @DefaultValue("") String address,
        @DefaultValue("default") String namespace,
        @DefaultValue("false") boolean tls,
        @Nullable String apiKey,
        @DefaultValue("") String uiUrl) {
    public TemporalSettings {
        if (address.isBlank()) {
            throw new IllegalArgumentException("Set SEPIA_TEMPORAL_ADDRESS to the host:port of Temporal's frontend.");
        }
        apiKey = apiKey == null || apiKey.isBlank() ? null : apiKey.strip();
        // An API key never travels in clear.
        tls = tls || apiKey != null;
    }

    public Optional<String> pageOf(String workflowId) {
        return Optional.of(uiUrl.strip().replaceFirst("/$", ""))
                .filter(ui -> !ui.isEmpty())
                .map(ui -> ui + "/namespaces/" + namespace + "/workflows/" + workflowId);
    }

    /** What to tell an operator after gRPC has failed with this status. */
    public String cannotUse(Enum<?> code) {
        return "Cannot use namespace %s at %s (%s). Check SEPIA_TEMPORAL_ADDRESS, _NAMESPACE, _TLS and _API_KEY."
                .formatted(namespace, address, code);
    }

    @Override
    public String toString() {
        return "TemporalSettings[" + address + "/" + namespace + "]";
    }
}
