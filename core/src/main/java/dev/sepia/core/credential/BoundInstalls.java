package dev.sepia.core.credential;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.change.Installs;
import dev.sepia.core.run.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Installs that name their credentials. The Capsule has them before its first plan, or does not come to exist. */
@Service
@Transactional
public class BoundInstalls {
    private final Installs installs;
    private final ProviderBindings bindings;
    private final DownloadCredentials downloads;

    BoundInstalls(Installs installs, ProviderBindings bindings, DownloadCredentials downloads) {
        this.installs = installs;
        this.bindings = bindings;
        this.downloads = downloads;
    }

    /**
     * The credentials that an install names.
     *
     * @param bindings absent to leave those of an earlier try as they are
     * @param gitConnection the Git credential that the caller expects the URL to get
     */
    public record Credentials(
            @Nullable List<ProviderBinding> bindings,
            @Nullable ProviderConnectionId gitConnection) {}

    /** Returns the plan Run. */
    public Run install(Caller caller, WorkspaceId workspace, Installs.Request request, Credentials credentials) {
        return installs.planFirst(caller, prepare(caller, workspace, request, credentials));
    }

    public Capsule prepare(Caller caller, WorkspaceId workspace, Installs.Request request, Credentials credentials) {
        Capsule capsule = installs.prepare(caller, workspace, request);
        if (credentials.gitConnection() != null) {
            downloads.requireChosen(workspace, request.source().url(), credentials.gitConnection());
        }
        List<ProviderBinding> wanted = credentials.bindings();
        if (wanted != null
                && !(wanted.isEmpty() && bindings.get(caller, capsule.id()).isEmpty())) {
            bindings.set(caller, capsule.id(), wanted);
        }
        return capsule;
    }
}
