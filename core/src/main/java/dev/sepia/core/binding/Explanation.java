package dev.sepia.core.binding;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a Principal may or may not use an Interface.
 *
 * @param firstFailure the check to act on, whose detail says how; absent when the use is allowed
 */
public record Explanation(
        boolean allowed,
        String permission,
        List<Check> checks,
        @Nullable Check firstFailure) {
    public record Check(String name, boolean ok, String detail) {
        static Check passed(String name, String detail) {
            return new Check(name, true, detail);
        }

        static Check failed(String name, String detail) {
            return new Check(name, false, detail);
        }
    }

    static Explanation of(String permission, List<Check> checks) {
        Optional<Check> failure = checks.stream().filter(check -> !check.ok()).findFirst();
        return new Explanation(failure.isEmpty(), permission, checks, failure.orElse(null));
    }
}
