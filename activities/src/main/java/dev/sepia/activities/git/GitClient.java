package dev.sepia.activities.git;

import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.activities.sandbox.WorkerDirectory;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.core.outbound.OutboundTrust;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.DependsOn;
import org.springframework.stereotype.Component;

/**
 * Resolves refs and writes out commits. No ref means the remote's default branch. Interrupting the calling thread stops
 * Git and throws {@link java.util.concurrent.CancellationException}.
 */
@Component
@DependsOn("workerIdentity")
public final class GitClient {
    private final Transports transports;
    private final GitLimits limits;
    private final Path scratch;

    @Autowired
    public GitClient(
            InstallationMode mode,
            OutboundGuard guard,
            OutboundTrust trust,
            OutboundHttp http,
            WorkerDirectory worker) {
        this(new Transports(mode, guard, trust, http), GitLimits.STANDARD, worker);
    }

    /** A worker that was killed can have left an SSH key behind. Its identity makes the directory this process's alone. */
    GitClient(Transports transports, GitLimits limits, WorkerDirectory worker) {
        this.transports = transports;
        this.limits = limits;
        this.scratch = worker.folder("git");
        UntrustedFiles.list(scratch).forEach(UntrustedFiles::delete);
    }

    /** The commit that the ref points to now. Only an abbreviated commit id needs a download; a whole one is its own answer. */
    public String resolve(GitUrl url, @Nullable GitRef ref, List<GitCredential> credentials) {
        return withoutSecrets(credentials, () -> {
            try (var repository = new ScratchRepository(scratch, new Budget(limits))) {
                return new Remote(url, credentials, transports, repository).resolve(ref);
            }
        });
    }

    /** Writes the commit's files, and its submodules', into an empty or absent directory, which a failure leaves to the caller. */
    public Checkout checkout(GitUrl url, @Nullable GitRef ref, List<GitCredential> credentials, Path into) {
        return withoutSecrets(credentials, () -> {
            Path root = Files.createDirectories(into).toRealPath();
            return new Checkout(
                    new WorkingTree(root, scratch, credentials, transports, new Budget(limits)).write(url, ref));
        });
    }

    /** A remote knows the token, and could repeat it in anything that a message quotes, such as a branch's name. */
    private static <T> T withoutSecrets(List<GitCredential> credentials, Operation<T> operation) {
        try {
            return operation.run();
        } catch (SepiaException e) {
            String message = e.getMessage();
            for (GitCredential credential : credentials) {
                if (credential instanceof GitCredential.Https https) {
                    String header = Transports.basicAuthentication(https);
                    message = message.replace(header, "***").replace(https.token(), "***");
                }
            }
            throw e.code().exception(e.reason(), message.replaceAll("\\p{C}", "?"));
        } catch (InvalidPathException _) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "unreadable_file_name",
                    "The repository has a file name that this worker cannot write. Run it with LC_ALL=C.UTF-8.");
        } catch (IOException e) {
            throw ErrorCode.UNAVAILABLE
                    .exception("git_failed", "The worker could not run Git or write its files. Its log has the cause.")
                    .causedBy(e);
        }
    }

    private interface Operation<T> {
        T run() throws IOException;
    }
}
