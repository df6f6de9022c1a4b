package dev.sepia.activities.git;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.git.ScratchRepository.Result;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of one checkout: a commit's tree, with each submodule's at the commit that it pins. */
final class WorkingTree {
    private static final String LINK_MODE = "120000";
    private static final String SUBMODULE_MODE = "160000";
    private static final Pattern ENTRY =
            Pattern.compile("(\\d+) \\w+ (\\w+) +(?:(\\d{1,18})|\\S+)\t(.*)", Pattern.DOTALL);
    /** These attributes would write something other than what was committed and measured. */
    private static final String ATTRIBUTES = "* -filter -ident -working-tree-encoding\n";

    private final Path root;
    private final Path scratch;
    private final List<GitCredential> credentials;
    private final Transports transports;
    private final Budget budget;
    private final List<Path> links = new ArrayList<>();

    WorkingTree(Path root, Path scratch, List<GitCredential> credentials, Transports transports, Budget budget) {
        this.root = root;
        this.scratch = scratch;
        this.credentials = credentials;
        this.transports = transports;
        this.budget = budget;
    }

    /** Returns the commit. */
    String write(GitUrl url, @Nullable GitRef ref) throws IOException {
        String commit = write(url, ref, root, 0);
        // Only now, because a link may lead through a submodule.
        for (Path link : links) {
            Links.requireInside(root, link, budget);
        }
        return commit;
    }

    @CanIgnoreReturnValue
    private String write(GitUrl url, @Nullable GitRef ref, Path directory, int depth) throws IOException {
        String commit;
        List<Submodule> submodules;
        try (var repository = new ScratchRepository(scratch, budget)) {
            commit = new Remote(url, credentials, transports, repository).fetch(ref);
            String listing = outputOf(repository.run("ls-tree", "-r", "-t", "-l", "-z", commit + "^{commit}"), url);
            Map<String, GitRef> pinned = measure(listing, directory);
            repository.write("info/attributes", ATTRIBUTES);
            outputOf(repository.run("--work-tree=" + directory, "read-tree", "--reset", "-u", commit), url);
            submodules = pinned.isEmpty() || !listing.contains("\t.gitmodules\0")
                    ? List.of()
                    : Submodule.declared(
                            outputOf(
                                    repository.run(
                                            "config",
                                            "--no-includes",
                                            "--blob",
                                            commit + ":.gitmodules",
                                            "-z",
                                            "--list"),
                                    url),
                            pinned);
        }
        for (Submodule submodule : submodules) {
            writeSubmodule(url, submodule, directory.resolve(submodule.path()), depth + 1);
        }
        return commit;
    }

    /** Checks the limits before any file is written, notes the links, and returns the pinned commits by path. */
    private Map<String, GitRef> measure(String listing, Path directory) {
        Map<String, GitRef> pinned = new HashMap<>();
        for (String line : Splitter.on('\0').omitEmptyStrings().split(listing)) {
            Matcher entry = ENTRY.matcher(line);
            if (!entry.matches()) {
                throw new IllegalStateException("git ls-tree printed an entry of an unknown form");
            }
            budget.addFile(entry.group(3) == null ? 0 : Long.parseLong(entry.group(3)));
            if (entry.group(1).equals(LINK_MODE)) {
                if (entry.group(4).contains("\uFFFD")) {
                    throw Links.refused(root, directory.resolve(entry.group(4)), "has a name that is not UTF-8");
                }
                links.add(directory.resolve(entry.group(4)));
            } else if (entry.group(1).equals(SUBMODULE_MODE)) {
                pinned.put(entry.group(4), new GitRef(entry.group(2)));
            }
        }
        return pinned;
    }

    private void writeSubmodule(GitUrl parent, Submodule submodule, Path directory, int depth) throws IOException {
        budget.addSubmodule(depth);
        try {
            if (!directory.toRealPath().equals(directory)) {
                throw ErrorCode.INVALID_ARGUMENT.exception("unsafe_submodule", "Its path goes through a link.");
            }
            GitUrl url = parent.resolve(submodule.url());
            if (url.scheme() == GitUrl.Scheme.FILE && parent.scheme() != GitUrl.Scheme.FILE) {
                throw ErrorCode.INVALID_ARGUMENT.exception(
                        "unsafe_submodule", "A remote repository cannot include one from this machine's disk.");
            }
            write(url, submodule.commit(), directory, depth);
        } catch (SepiaException e) {
            throw e.code().exception(e.reason(), "Submodule " + submodule.path() + ": " + e.getMessage());
        }
    }

    @CanIgnoreReturnValue
    private static String outputOf(Result result, GitUrl url) {
        if (!result.succeeded()) {
            throw GitFailures.unexpected(url, result.errors());
        }
        return result.output();
    }
}
