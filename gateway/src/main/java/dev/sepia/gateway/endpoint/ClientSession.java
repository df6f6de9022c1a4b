package dev.sepia.gateway.endpoint;

import dev.sepia.gateway.protocol.Ability;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The session of a client that began with {@code initialize}. Its id carries the client's abilities and is stored nowhere.
 * It grants nothing: it only keeps apart two clients that share a credential.
 */
record ClientSession(String id) {
    private static final Pattern ABILITIES = Pattern.compile("\\.(\\d{1,3})$");

    static ClientSession start(Set<Ability> abilities) {
        return new ClientSession(UUID.randomUUID() + "."
                + abilities.stream().mapToInt(ClientSession::bit).sum());
    }

    Set<Ability> abilities() {
        Matcher suffix = ABILITIES.matcher(id);
        int bits = suffix.find() ? Integer.parseInt(suffix.group(1)) : 0;
        return Ability.ALL.stream()
                .filter(ability -> (bits & bit(ability)) != 0)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static int bit(Ability ability) {
        return switch (ability) {
            case FORM_ELICITATION -> 1;
            case URL_ELICITATION -> 2;
            case SAMPLING -> 4;
        };
    }
}
