package dev.sepia.activities.git;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.git.AdvertisedRefs.Target;
import dev.sepia.activities.git.ScratchRepository.Result;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One remote repository: what its refs point to, and getting a commit from it into a scratch repository. */
final class Remote {
    private static final int MAX_REDIRECTS = 3;

    private final List<GitCredential> credentials;
    private final Transports transports;
    private final ScratchRepository repository;
    private GitUrl url;

    Remote(GitUrl url, List<GitCredential> credentials, Transports transports, ScratchRepository repository) {
        transports.requireAllowed(url);
        this.url = url;
        this.credentials = credentials;
        this.transports = transports;
        this.repository = repository;
    }

    String resolve(@Nullable GitRef ref) throws IOException {
        if (ref != null && ref.isCommit()) {
            return ref.value().toLowerCase(Locale.ROOT);
        }
        AdvertisedRefs refs = listRefs(ref);
        Optional<Target> target = refs.find(ref);
        return target.isPresent() ? target.get().commit() : searchHistory(Objects.requireNonNull(ref), refs);
    }

    /** Makes the ref's commit readable in the scratch repository, and returns its id. */
    String fetch(@Nullable GitRef ref) throws IOException {
        // The default branch and a whole id need no list of refs, which saves a connection.
        if (ref == null && localDirectory().isEmpty() && fetchOnly("HEAD")) {
            return commitNamed("FETCH_HEAD").orElseThrow(() -> GitFailures.noRepository(url));
        }
        if (ref != null && ref.isCommit()) {
            Optional<String> commit = fetchOnly(ref.value()) ? commitNamed(ref.value()) : Optional.empty();
            // Some servers hand out only the commits that their refs point to.
            return commit.isPresent() ? commit.get() : searchHistory(ref, listRefs(ref));
        }
        AdvertisedRefs refs = listRefs(ref);
        Optional<Target> target = refs.find(ref);
        if (target.isEmpty()) {
            return searchHistory(Objects.requireNonNull(ref), refs);
        }
        if (!fetchOnly(target.get().object())) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "ref_moved", "The ref moved in " + url + " while it was read. Try again.");
        }
        return target.get().commit();
    }

    private AdvertisedRefs listRefs(@Nullable GitRef ref) throws IOException {
        Optional<Path> local = localDirectory();
        String listing = local.isPresent() ? localRefs(local.get()) : remoteRefs(ref);
        if (listing.isEmpty()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "empty_repository",
                    url + " is empty, or is not a Git repository. Commit and push the module first.");
        }
        return new AdvertisedRefs(url, listing);
    }

    private String remoteRefs(@Nullable GitRef ref) throws IOException {
        // Forges keep a ref for every pull request; the server leaves them out when asked for branches and tags.
        boolean branchOrTag = ref != null && !ref.value().matches("HEAD|refs/(?!heads/|tags/).*");
        List<String> command = branchOrTag ? List.of("ls-remote", "--branches", "--tags") : List.of("ls-remote");
        return requireSuccess(contact(repository.limits().listingTime(), command, List.of()))
                .output();
    }

    private String localRefs(Path directory) throws IOException {
        Result result = repository.run("--git-dir=" + directory, "show-ref", "--head", "--dereference");
        // In a repository without refs, show-ref fails without a word.
        return (result.errors().isEmpty() ? result : requireSuccess(result))
                .output()
                .replace(' ', '\t');
    }

    /** Whether the remote handed the object out. Any other trouble is thrown. */
    private boolean fetchOnly(String object) throws IOException {
        repository.useFormatOf(object);
        Result result = download(List.of("--depth=1"), List.of(object));
        if (!GitFailures.isRefusedCommit(result.errors())) {
            requireSuccess(result);
        }
        return result.succeeded();
    }

    private String searchHistory(GitRef commit, AdvertisedRefs refs) throws IOException {
        repository.useFormatOf(refs.anyObject());
        requireSuccess(download(
                List.of("--update-shallow"), List.of("refs/heads/*:refs/all/heads/*", "refs/tags/*:refs/all/tags/*")));
        return commitNamed(commit.value()).orElseThrow(() -> refs.unknown(commit));
    }

    private Optional<String> commitNamed(String id) throws IOException {
        Result result = repository.run("rev-parse", "--verify", id + "^{commit}");
        if (result.errors().contains("is ambiguous") && !result.succeeded()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "ambiguous_ref", "Several commits in %s start with %s. Give the whole id.".formatted(url, id));
        }
        return result.succeeded() ? Optional.of(result.output().strip()) : Optional.empty();
    }

    private Result download(List<String> options, List<String> wanted) throws IOException {
        Optional<Path> local = localDirectory();
        if (local.isPresent()) {
            repository.write("objects/info/alternates", local.get().resolve("objects") + "\n");
            return new Result(true, "", "");
        }
        List<String> command = new ArrayList<>(List.of("fetch", "--quiet", "--no-tags", "--no-recurse-submodules"));
        command.addAll(options);
        return contact(repository.limits().time(), command, wanted);
    }

    /** A repository on this machine is read where it lies, as {@code git clone --shared} does. */
    private Optional<Path> localDirectory() {
        if (url.scheme() != GitUrl.Scheme.FILE) {
            return Optional.empty();
        }
        Path top = Path.of("/", url.segments().toArray(String[]::new));
        return Stream.of(top.resolve(".git"), top)
                .filter(directory -> Files.isRegularFile(directory.resolve("HEAD")))
                .filter(directory -> Files.isDirectory(directory.resolve("objects")))
                .findFirst();
    }

    /** A redirect starts afresh with the new URL, so the guard is asked again and the credential is chosen again. */
    private Result contact(Duration timeLimit, List<String> command, List<String> wanted) throws IOException {
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            List<String> arguments = new ArrayList<>(command);
            arguments.add("--");
            arguments.add(url.value());
            arguments.addAll(wanted);
            Result result =
                    repository.run(transports.environmentFor(url, credential(), repository), timeLimit, arguments);
            if (result.succeeded() || url.scheme() == GitUrl.Scheme.SSH || !GitFailures.isRedirect(result.errors())) {
                return result;
            }
            url = transports
                    .redirectOf(url, credential(), repository.limits().listingTime())
                    .orElseThrow(() -> GitFailures.noRepository(url));
        }
        throw ErrorCode.FAILED_PRECONDITION.exception(
                "too_many_redirects", url + " keeps redirecting. Give the repository's current URL.");
    }

    @CanIgnoreReturnValue
    private Result requireSuccess(Result result) {
        if (!result.succeeded()) {
            throw GitFailures.explain(url, credential(), result.errors());
        }
        return result;
    }

    private @Nullable GitCredential credential() {
        return GitCredential.bestFor(url, credentials).orElse(null);
    }
}
