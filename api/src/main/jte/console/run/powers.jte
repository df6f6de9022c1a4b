@import dev.sepia.api.console.Words
@import dev.sepia.core.capsule.RunnerProfile
@import dev.sepia.core.credential.Handouts
@import dev.sepia.core.credential.ProviderConnection
@import dev.sepia.core.installconfig.InstallSettings
@import dev.sepia.core.installconfig.SourceBuild
@import dev.sepia.core.json.Json
@import dev.sepia.core.run.RunType
@import dev.sepia.core.supervision.RunReport
@param RunReport report
!{InstallSettings settings = report.plan().settings();}
@if(settings.runnerProfile() == RunnerProfile.HOST)
  <p class="notice">This runs on the worker's machine, with no sandbox.</p>
@elseif(settings.runnerProfile() == RunnerProfile.SANDBOX_OPEN)
  <p class="notice">This runs with the worker's network.</p>
@endif
@for(Handouts.Used used : report.credentials())
  <p class="notice">This runs with the credential <strong>${used.displayName()}</strong>${used.status() == ProviderConnection.Status.REVOKED ? ", which has been revoked since" : ""}.</p>
@endfor
@if(settings.manifest() != null && settings.manifest().sourceBuild() != null)
  @for(SourceBuild.Command command : settings.manifest().sourceBuild().commands())
    <p class="notice idle">Built with <code>${Words.visible(Json.MAPPER.writeValueAsString(command.argv()))}</code></p>
  @endfor
@endif
@if(settings.manifest() != null && settings.manifest().signIn() != null && report.run().type() != RunType.DESTROY_PLAN)
  <p class="notice">The app at <code>${settings.manifest().signIn().redirectUri()}</code> may ask members for <code>${String.join(" ", settings.manifest().signIn().scopes())}</code>.</p>
@endif
