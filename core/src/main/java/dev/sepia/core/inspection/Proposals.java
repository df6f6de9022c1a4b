package dev.sepia.core.inspection;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.manifest.ModuleDescription;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * What a module without a manifest might offer, judged by names and descriptions alone. Each list has its likeliest
 * candidate first, and may be empty. No install reads these.
 */
public record Proposals(
        List<Candidate> endpointOutput,
        List<Candidate> delivery,
        List<Candidate> launcherOutput,
        List<Candidate> issuerVariable,
        List<Candidate> ownershipProofVariable) {
    private static final Splitter WORDS = Splitter.onPattern("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");
    private static final Set<String> ADDRESS = Set.of("url", "uri", "endpoint");
    private static final Set<String> PAGE =
            Set.of("launch", "launcher", "app", "ui", "web", "site", "home", "dashboard", "console", "public");

    public record Candidate(String name, String reason) {}

    private record Clue(String reason, BiPredicate<Set<String>, Set<String>> matchesNameAndDescription) {}

    static Proposals of(ModuleDescription module) {
        Map<String, String> outputs = Maps.transformValues(
                Maps.filterValues(module.outputs(), output -> !output.sensitive()),
                output -> requireNonNullElse(output.description(), ""));
        Map<String, String> variables = Maps.transformValues(
                Maps.filterValues(module.variables(), variable -> variable.takesText() && !variable.sensitive()),
                variable -> requireNonNullElse(variable.description(), ""));

        List<Candidate> endpoints = find(
                outputs,
                new Clue("Its name says MCP and URL.", (name, _) -> name.contains("mcp") && isAddress(name)),
                new Clue("Its description mentions MCP.", (name, text) -> text.contains("mcp") && isAddress(name)),
                new Clue("It is named mcp.", (name, _) -> name.equals(Set.of("mcp"))));
        List<Candidate> launchers = find(
                Maps.filterKeys(
                        outputs,
                        name -> endpoints.stream()
                                .noneMatch(taken -> taken.name().equals(name))),
                new Clue(
                        "Its name suggests a web page.",
                        (name, _) -> isAddress(name) && !Collections.disjoint(name, PAGE)),
                new Clue("It is named url.", (name, _) -> name.equals(Set.of("url"))));
        List<Candidate> issuers =
                find(variables, new Clue("Its name says issuer.", (name, _) -> name.contains("issuer")));
        List<Candidate> proofs =
                find(variables, new Clue("Its name says ownership.", (name, _) -> name.contains("ownership")));
        return new Proposals(
                endpoints,
                endpoints.isEmpty() ? List.of() : deliveries(!issuers.isEmpty()),
                launchers,
                issuers,
                proofs);
    }

    private static List<Candidate> deliveries(boolean takesIssuer) {
        var tokens = new Candidate(
                Delivery.OAUTH2, "Each call carries a token, which the server must check with the issuer.");
        var open = new Candidate(Delivery.NONE, "Calls carry no token, so whoever can reach the server can use it.");
        return takesIssuer ? List.of(tokens, open) : List.of(open, tokens);
    }

    /** Each name once, under the first clue that it matches. */
    private static List<Candidate> find(Map<String, String> descriptions, Clue... clues) {
        var found = new LinkedHashMap<String, Candidate>();
        for (Clue clue : clues) {
            descriptions.forEach((name, description) -> {
                if (clue.matchesNameAndDescription().test(words(name), words(description))) {
                    found.putIfAbsent(name, new Candidate(name, clue.reason()));
                }
            });
        }
        return List.copyOf(found.values());
    }

    private static boolean isAddress(Set<String> name) {
        return !Collections.disjoint(name, ADDRESS);
    }

    private static Set<String> words(String text) {
        return WORDS.splitToStream(text)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }
}
