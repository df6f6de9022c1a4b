package dev.sepia.activities.tofu;

import dev.sepia.core.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Refuses providers that a Workspace has not allowed. It is asked after init, which runs none of them. */
final class ProviderAllowlist {
    private ProviderAllowlist() {}

    static void check(@Nullable List<String> allowed, List<LockedProvider> providers) {
        if (allowed == null) {
            return;
        }
        List<String> refused = providers.stream()
                .map(LockedProvider::source)
                .filter(source -> allowed.stream().noneMatch(entry -> covers(entry, source)))
                .toList();
        if (!refused.isEmpty()) {
            throw ErrorCode.FORBIDDEN.exception(
                    "provider_not_allowed",
                    "The module uses %s, and the Workspace allows %s. Ask an admin to extend the provider allowlist."
                            .formatted(
                                    String.join(", ", refused),
                                    allowed.isEmpty() ? "no providers" : "only " + String.join(", ", allowed)));
        }
    }

    /** An entry is completed as OpenTofu completes a provider's source. */
    private static boolean covers(String entry, String source) {
        String address = entry.strip().toLowerCase(Locale.ROOT);
        if (!address.endsWith("*")) {
            return source.equals(complete(address.contains("/") ? address : "hashicorp/" + address));
        }
        String prefix = address.substring(0, address.length() - 1).replaceFirst("/\\*/$", "/");
        return prefix.isEmpty() || (prefix.contains("/") && source.startsWith(complete(prefix)));
    }

    private static String complete(String address) {
        boolean hasHost = address.substring(0, address.indexOf('/')).contains(".");
        return hasHost ? address : "registry.opentofu.org/" + address;
    }
}
