package dev.sepia.activities.git;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Variables and settings for one run of Git. Both travel in its environment, which other users cannot list. */
final class GitEnvironment {
    private final Map<String, String> variables = new HashMap<>();
    private int settings;

    GitEnvironment() {
        variable("PATH", Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"));
        // Failures are told apart by Git's English messages.
        variable("LC_ALL", "C");
        variable("GIT_CONFIG_NOSYSTEM", "1");
        variable("GIT_CONFIG_GLOBAL", "/dev/null");
        variable("GIT_ATTR_NOSYSTEM", "1");
        variable("GIT_TERMINAL_PROMPT", "0");
        variable("GIT_NO_LAZY_FETCH", "1");
        variable("GIT_ALLOW_PROTOCOL", "");
        setting("core.fsync", "none");
        setting("core.bigFileThreshold", "32m");
        setting("maintenance.auto", "false");
        // The download stays one pack, whose size can be watched.
        setting("fetch.unpackLimit", "1");
    }

    void variable(String name, String value) {
        variables.put(name, value);
    }

    void setting(String key, String value) {
        variable("GIT_CONFIG_KEY_" + settings, key);
        variable("GIT_CONFIG_VALUE_" + settings, value);
        variable("GIT_CONFIG_COUNT", String.valueOf(++settings));
    }

    void replace(Map<String, String> inherited) {
        inherited.clear();
        inherited.putAll(variables);
    }
}
