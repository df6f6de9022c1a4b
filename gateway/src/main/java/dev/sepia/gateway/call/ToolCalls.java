package dev.sepia.gateway.call;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_TOOLS_CALL;

import dev.sepia.core.error.SepiaException;
import dev.sepia.gateway.call.Admissions.Admission;
import dev.sepia.gateway.catalog.Catalog;
import dev.sepia.gateway.catalog.Listing;
import dev.sepia.gateway.catalog.Sessions;
import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.confirmation.Confirmations;
import dev.sepia.gateway.confirmation.ProposedCall;
import dev.sepia.gateway.policy.CallPolicies;
import dev.sepia.gateway.policy.CallPolicy;
import dev.sepia.gateway.policy.CallRule.Effect;
import dev.sepia.gateway.protocol.MirroredHeaders;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.server.ToolNames;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.tool.ToolLimits;
import dev.sepia.gateway.tool.Toolbox;
import dev.sepia.gateway.upstream.Allowance;
import dev.sepia.gateway.upstream.Request;
import dev.sepia.gateway.upstream.ServerFailure;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Answers {@code tools/call}: authorisation, rate limit, review, policy, confirmation, the call itself, and audit. */
@Service
public class ToolCalls {
    private static final Logger LOG = LoggerFactory.getLogger(ToolCalls.class);

    private final Presumptions presumptions;
    private final Sessions sessions;
    private final Catalog catalog;
    private final CallPolicies policies;
    private final Confirmations confirmations;
    private final Admissions admissions;
    private final CallLog log;
    private final ToolLimits limits;

    ToolCalls(
            Presumptions presumptions,
            Sessions sessions,
            Catalog catalog,
            CallPolicies policies,
            Confirmations confirmations,
            Admissions admissions,
            CallLog log,
            ToolLimits limits) {
        this.presumptions = presumptions;
        this.sessions = sessions;
        this.catalog = catalog;
        this.policies = policies;
        this.confirmations = confirmations;
        this.admissions = admissions;
        this.log = log;
        this.limits = limits;
    }

    /** Throws only if the tool has not run, since an HTTP error invites a client to call again. */
    public Reply call(Toolbox toolbox, CallRequest request) {
        if (!request.isWellFormed()) {
            return Reply.error(ErrorCodes.INVALID_PARAMS, "tools/call needs a name, and its arguments as an object.");
        }
        var attempt = new Attempt(toolbox, request);
        Begun begun = switch (toolbox) {
            case Toolbox.OfWorkspace all ->
                ToolNames.serverOf(request.name())
                        .map(name -> begin(attempt, all, name))
                        .orElseGet(() -> begin(attempt, Optional.empty(), null));
            case Toolbox.OfServer one -> begin(attempt, Optional.of(one.server()), null);
        };
        Reply reply = proceed(attempt, begun.server(), begun.admission());
        try {
            log.save(attempt, attempt.outcome);
            return reply;
        } catch (RuntimeException e) {
            LOG.error("The outcome of {} could not be audited", request.id(), e);
            return Reply.toolError("Sepia could not audit this call and withholds its result. It may have run.");
        }
    }

    private record Begun(Optional<ToolServer> server, Admission admission) {}

    private Begun begin(Attempt attempt, Toolbox.OfWorkspace toolbox, String server) {
        return presumptions
                .about(toolbox, server)
                .map(presumed -> begin(attempt, Optional.of(presumed.server()), presumed.accessVersion()))
                .filter(begun -> !begun.admission().outdated())
                .orElseGet(() -> begin(attempt, presumptions.authorise(toolbox, server), null));
    }

    private Begun begin(Attempt attempt, Optional<ToolServer> server, @Nullable String presumedVersion) {
        Toolbox toolbox = attempt.toolbox;
        Optional<Listing> remembered =
                server.flatMap(found -> catalog.remembered(found, sessions.with(found, toolbox.abilities())));
        attempt.tool = remembered
                .flatMap(listing -> listing.find(toolbox, attempt.request.name()))
                .orElse(null);
        Admission admission = admissions.begin(
                attempt, server, remembered.map(Listing::askedAt).orElse(attempt.startedAt), presumedVersion);
        presumptions.saw(toolbox.workspace(), admission.accessVersion());
        return new Begun(server, admission);
    }

    private Reply proceed(Attempt attempt, Optional<ToolServer> server, Admission admission) {
        if (admission.limited()) {
            return attempt.refuse(
                    Decision.RATE_LIMITED,
                    notRun("You may make %d calls a minute in this Workspace. Try again in %d s."
                            .formatted(admission.callsPerMinute(), admission.secondsLeft())));
        }
        if (server.isEmpty()) {
            return unknown(attempt, Decision.UNKNOWN_TOOL, "");
        }
        try {
            return decide(attempt, server.get(), admission);
        } catch (ServerFailure failure) {
            return notRun(server.get().sentence(failure.reason()));
        } catch (RuntimeException failure) {
            if (failure instanceof SepiaException refusal && attempt.outcome == Outcome.NOT_RUN) {
                return notRun(refusal.getMessage());
            }
            LOG.error("{} failed", attempt.request.id(), failure);
            String why = "Sepia failed. Its log has the cause, under " + attempt.request.id() + ".";
            return attempt.outcome == Outcome.NOT_RUN ? notRun(why) : mayHaveRun(why);
        }
    }

    /** Only a call that is simply allowed goes by the remembered definition. For any other, the server is asked again. */
    private Reply decide(Attempt attempt, ToolServer server, Admission admission) throws ServerFailure {
        Toolbox toolbox = attempt.toolbox;
        CallPolicy policy = policies.at(toolbox.workspace(), admission.policyRevision());
        Tool remembered = attempt.tool;
        if (remembered != null
                && admission.cleared()
                && judge(attempt, policy, server, remembered).effect() == Effect.ALLOW) {
            return forward(attempt, Decision.ALLOWED, server, remembered);
        }
        Listing listing = catalog.since(attempt.startedAt, server, toolbox.abilities(), limits.forListing(1));
        Tool tool = listing.find(toolbox, attempt.request.name()).orElse(null);
        attempt.tool = tool;
        attempt.rule = null;
        if (tool == null) {
            return unknown(attempt, Decision.UNKNOWN_TOOL, "");
        }
        if (!listing.clears(tool)) {
            return unknown(attempt, Decision.HIDDEN, ". An admin has not approved its present definition.");
        }
        CallPolicy.Ruling ruling = judge(attempt, policy, server, tool);
        return switch (ruling.effect()) {
            case ALLOW -> recordAndForward(attempt, Decision.ALLOWED, server, tool);
            case CONFIRM -> forwardIfConfirmed(attempt, server, tool);
            case DENY ->
                attempt.refuse(
                        Decision.DENIED,
                        notRun("The rule %s of the Workspace's call policy denies this call. %s"
                                .formatted(ruling.rule(), ruling.message())
                                .strip()));
        };
    }

    private static CallPolicy.Ruling judge(Attempt attempt, CallPolicy policy, ToolServer server, Tool tool) {
        CallPolicy.Ruling ruling = policy.judge(attempt.toolbox.caller(), server, tool, attempt.request.arguments());
        attempt.rule = ruling.rule();
        return ruling;
    }

    private Reply forwardIfConfirmed(Attempt attempt, ToolServer server, Tool tool) {
        Confirmation confirmation = confirmations.claim(
                attempt.toolbox.caller(),
                new ProposedCall(
                        server.workspace(),
                        server.id(),
                        server.name(),
                        tool.name(),
                        tool.fingerprint(),
                        attempt.request.arguments()));
        attempt.confirmation = confirmation;
        if (!confirmation.allowsCall()) {
            return attempt.refuse(
                    confirmation.status() == Confirmation.Status.DENIED ? Decision.DENIED : Decision.NEEDS_CONFIRMATION,
                    new Reply.Result(confirmation.toolResult()));
        }
        return recordAndForward(attempt, Decision.CONFIRMED, server, tool);
    }

    /** The record must name what ran, even if this process dies during the call. */
    private Reply recordAndForward(Attempt attempt, Decision decision, ToolServer server, Tool tool) {
        attempt.decision = decision;
        log.save(attempt, Outcome.RUNNING);
        return forward(attempt, decision, server, tool);
    }

    private Reply forward(Attempt attempt, Decision decision, ToolServer server, Tool tool) {
        attempt.decision = decision;
        CallRequest request = attempt.request;
        MirroredHeaders mirrored = MirroredHeaders.ofArguments(tool.mirrored(), request.arguments());
        Optional<Reply> mismatch = Optional.ofNullable(request.headers()).flatMap(mirrored::mismatchWith);
        if (mismatch.isPresent()) {
            return mismatch.get();
        }
        Allowance allowance = limits.forCall(request.peer());
        attempt.outcome = Outcome.UNKNOWN;
        try {
            Reply reply = sessions.with(server, attempt.toolbox.abilities())
                    .client()
                    .request(new Request(
                            METHOD_TOOLS_CALL,
                            request.paramsFor(tool),
                            mirrored,
                            server.credentials(),
                            allowance,
                            request.peer()));
            attempt.outcome = Outcome.of(reply);
            return reply;
        } catch (ServerFailure failure) {
            if (!failure.mayHaveRun()) {
                attempt.outcome = Outcome.NOT_RUN;
                return notRun(server.sentence(failure.reason()));
            }
            attempt.outcome = allowance.isCancelled() ? Outcome.CANCELLED : Outcome.UNKNOWN;
            return mayHaveRun(allowance.isCancelled() ? "The call was cancelled." : server.sentence(failure.reason()));
        }
    }

    private static Reply unknown(Attempt attempt, Decision decision, String more) {
        return attempt.refuse(
                decision,
                Reply.error(ErrorCodes.INVALID_PARAMS, "Unknown tool: " + attempt.request.printableName() + more));
    }

    private static Reply notRun(String why) {
        return Reply.toolError(why + " The tool did not run.");
    }

    private static Reply mayHaveRun(String why) {
        return Reply.toolError(why + " The tool may have run: check before you call it again.");
    }
}
