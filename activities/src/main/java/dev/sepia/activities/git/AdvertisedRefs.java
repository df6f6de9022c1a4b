package dev.sepia.activities.git;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.GitUrl;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer of {@code git ls-remote}. It is searched as text, since a map of every ref would be many times larger. */
final class AdvertisedRefs {
    private static final Pattern BRANCH_OR_TAG = Pattern.compile("\trefs/(heads|tags)/([^\n^]{1,255})\n");
    private static final int EXAMPLES = 10;

    private final GitUrl url;
    private final String listing;

    /** @param object what to ask the remote for: the commit, or the annotated tag that points to it */
    record Target(String object, String commit) {}

    AdvertisedRefs(GitUrl url, String listing) {
        this.url = url;
        this.listing = listing;
    }

    /** Empty when the ref can only be an abbreviated commit id. */
    Optional<Target> find(@Nullable GitRef ref) {
        String name = ref == null ? "HEAD" : ref.value();
        if (name.equals("HEAD") || name.startsWith("refs/")) {
            return Optional.of(named(name).orElseThrow(() -> unknown(ref)));
        }
        Optional<Target> branch = named("refs/heads/" + name);
        Optional<Target> tag = named("refs/tags/" + name);
        if (branch.isPresent() && tag.isPresent()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "ambiguous_ref",
                    "%2$s is both a branch and a tag in %1$s. Give refs/heads/%2$s or refs/tags/%2$s."
                            .formatted(url, name));
        }
        if (branch.isEmpty() && tag.isEmpty() && (ref == null || !ref.mayAbbreviateCommit())) {
            throw unknown(ref);
        }
        return branch.or(() -> tag);
    }

    String anyObject() {
        return listing.substring(0, listing.indexOf('\t'));
    }

    private Optional<Target> named(String name) {
        return objectOf(name)
                .map(object -> new Target(object, objectOf(name + "^{}").orElse(object)));
    }

    private Optional<String> objectOf(String name) {
        int end = listing.indexOf("\t" + name + "\n");
        return end < 0
                ? Optional.empty()
                : Optional.of(listing.substring(listing.lastIndexOf('\n', end) + 1, end))
                        .filter(object -> object.matches("[0-9a-f]{40}|[0-9a-f]{64}"));
    }

    SepiaException unknown(@Nullable GitRef ref) {
        if (ref == null || ref.value().equals("HEAD")) {
            return ErrorCode.FAILED_PRECONDITION.exception(
                    "no_default_branch", "%s has no default branch, so give a ref.%s".formatted(url, examples()));
        }
        return ErrorCode.NOT_FOUND.exception(
                "unknown_ref", "%s has no branch, tag or commit named %s.%s".formatted(url, ref, examples()));
    }

    private String examples() {
        return examples(" Branches: ", "heads") + examples(" Tags: ", "tags");
    }

    private String examples(String label, String kind) {
        List<String> names = BRANCH_OR_TAG
                .matcher(listing)
                .results()
                .filter(ref -> ref.group(1).equals(kind))
                .map(ref -> ref.group(2))
                .limit(EXAMPLES + 1)
                .toList();
        String shown = names.stream().limit(EXAMPLES).collect(Collectors.joining(", "));
        return names.isEmpty() ? "" : label + shown + (names.size() > EXAMPLES ? " and more." : ".");
    }
}
