@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.capsule.AccessPicture
@import dev.sepia.core.capsule.Capsule
@param Frame frame
@param Capsule capsule
@param AccessPicture picture
@param MemberNames names
<section class="card">
  <h2>What it offers, and to whom</h2>
  @if(picture.isEmpty())
    <p class="quiet">It has no Interfaces, and no Capsule reads it or is read by it.</p>
  @else
    <div class="picture">
      @if(!picture.producers().isEmpty())
        <ul class="roots" aria-label="Capsules that it reads">
          @for(Capsule producer : picture.producers())
            <li><a class="node" href="${frame.url("/capsules/" + producer.id())}">${producer.name()}<small>Gives it Outputs</small></a></li>
          @endfor
        </ul>
      @endif
      <div class="node self">${capsule.name()}<small>This Capsule</small></div>
      @if(!picture.offers().items().isEmpty() || !picture.consumers().isEmpty())
        <ul class="branches">
          @for(AccessPicture.Offer offer : picture.offers().items())
            @template.console.capsule.offer(frame = frame, offer = offer, names = names)
          @endfor
          @for(Capsule consumer : picture.consumers())
            <li><a class="node" href="${frame.url("/capsules/" + consumer.id())}">${consumer.name()}<small>Reads its Outputs</small></a></li>
          @endfor
        </ul>
      @endif
    </div>
    @if(picture.moreNeighbours())
      <p class="quiet">It has more dependencies, which <code>sepia dependencies</code> lists.</p>
    @endif
  @endif
  @template.ui.pager(frame = frame, page = picture.offers())
</section>
