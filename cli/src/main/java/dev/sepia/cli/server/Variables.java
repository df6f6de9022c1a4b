package dev.sepia.cli.server;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Tells Sepia's settings from other variables of the environment, and from misspellings, which Spring would ignore. */
public final class Variables {
    public static final Set<String> SETTINGS = named("""
            CONTROL_MCP_ENABLED DATABASE_CONNECTIONS DATABASE_PASSWORD DATABASE_URL DATABASE_USER DRIFT_CONCURRENCY
            DRIFT_INTERVAL GATEWAY_CALLS_PER_MINUTE GATEWAY_CALL_RETENTION GATEWAY_CALL_TIMEOUT GATEWAY_LIST_TIMEOUT
            HOST KEYSET_FILE MAX_REQUESTS MONITORING_HOST MONITORING_PORT OIDC_CLIENT_ID OIDC_CLIENT_SECRET
            OIDC_DOMAINS OIDC_ISSUER OUTBOUND_ALLOW OUTBOUND_CA_FILE OUTBOUND_DENY OUTBOUND_NO_PROXY OUTBOUND_PROXY
            OWNERSHIP_DNS_SERVERS OWNERSHIP_MANAGED_DOMAIN POLLING_INTERVAL PORT PUBLIC_URL RUNS_LEASE_TIMEOUT
            RUNS_PLAN_LIFETIME RUNS_STOP_GRACE RUNS_TIME_LIMIT TEMPORAL_ADDRESS TEMPORAL_API_KEY TEMPORAL_NAMESPACE
            TEMPORAL_TLS TEMPORAL_UI_URL TOFU_NETWORK_MIRROR TOFU_PROVIDER_MIRROR WEBHOOK_SECRET WEBHOOK_URL
            WORKER_DIRECTORY WORKER_DRAIN_TIMEOUT WORKER_PROCESSES
            """);

    /** Those of the launcher, the client commands, an agent and the tests. */
    private static final Set<String> OTHERS = named("TOOLCHAIN JAVA_OPTIONS URL TOKEN WORKSPACE AGENT_TOKEN CHROMIUM");

    /** Kubernetes and Docker's links describe each service, one named sepia too, to the containers beside it. */
    private static final Pattern INJECTED = Pattern.compile(
            "\\w+_(SERVICE_(HOST|PORT(_\\w+)?)=.*|PORT_\\d+_(TCP|UDP|SCTP)\\w*=.*|PORT=(tcp|udp|sctp)://.*|NAME=/.*|ENV_\\w+=.*)",
            Pattern.DOTALL);

    private Variables() {}

    /** Without what was injected, which may even be a SEPIA_PORT. A setting is stripped, and an empty one counts as none. */
    static Map<String, String> own(Map<String, String> environment) {
        Map<String, String> own = new TreeMap<>(environment);
        own.replaceAll((name, value) -> SETTINGS.contains(name) ? value.strip() : value);
        own.entrySet()
                .removeIf(entry -> INJECTED.matcher(entry.getKey() + "=" + entry.getValue())
                                .matches()
                        || (SETTINGS.contains(entry.getKey())
                                && entry.getValue().isEmpty()));
        return own;
    }

    static void replaceIn(ConfigurableEnvironment spring, Map<String, String> environment) {
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        spring.getPropertySources()
                .replace(name, new SystemEnvironmentPropertySource(name, Map.copyOf(own(environment))));
    }

    /** A sentence for each. It leaves out the value, which may be a secret. */
    public static List<String> misspellings(Map<String, String> environment) {
        Set<String> known = Sets.union(SETTINGS, OTHERS);
        return own(environment).keySet().stream()
                .filter(name -> name.toUpperCase(Locale.ROOT).startsWith("SEPIA_") && !known.contains(name))
                .map(name -> "%s is not a setting. Unset it, or did you mean %s?".formatted(name, nearest(name, known)))
                .toList();
    }

    /** By shared pairs of letters, which also finds words that changed places. */
    private static String nearest(String name, Set<String> known) {
        Set<String> typed = pairs(name.toUpperCase(Locale.ROOT));
        return Collections.min(
                known,
                Comparator.comparingInt(candidate ->
                        Sets.symmetricDifference(typed, pairs(candidate)).size()));
    }

    private static Set<String> pairs(String name) {
        return IntStream.range(1, name.length())
                .mapToObj(end -> name.substring(end - 1, end + 1))
                .collect(Collectors.toSet());
    }

    private static Set<String> named(String endings) {
        return Splitter.onPattern("\\s+")
                .omitEmptyStrings()
                .splitToStream(endings)
                .map(ending -> "SEPIA_" + ending)
                .collect(ImmutableSet.toImmutableSet());
    }
}
