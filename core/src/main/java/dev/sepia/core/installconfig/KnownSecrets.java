package dev.sepia.core.installconfig;

import com.google.common.collect.Sets;
import java.util.Set;

/**
 * The values that a plan found to be secret. All are masked in logs and diffs.
 *
 * @param inputs sensitive variables and credentials; an Output that holds one is withheld as well
 * @param outputs sensitive Outputs; a module may publish part of one, such as the host of a connection string
 */
public record KnownSecrets(Set<String> inputs, Set<String> outputs) {
    public static final KnownSecrets NONE = new KnownSecrets(Set.of(), Set.of());

    public Set<String> all() {
        return Sets.union(inputs, outputs);
    }

    @Override
    public String toString() {
        return "KnownSecrets";
    }
}
