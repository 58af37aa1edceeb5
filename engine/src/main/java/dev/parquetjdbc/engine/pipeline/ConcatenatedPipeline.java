package dev.parquetjdbc.engine.pipeline;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.vectors.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** See {@link Pipeline#concat}. */
final class ConcatenatedPipeline implements Pipeline {
  private final List<Pipeline> parts;
  private final List<Place> places = new ArrayList<>();

  private record Place(Pipeline part, int morsel) {}

  ConcatenatedPipeline(List<Pipeline> parts) {
    this.parts = parts;
    for (Pipeline part : parts) {
      for (int morsel = 0; morsel < part.morselCount(); morsel++) {
        places.add(new Place(part, morsel));
      }
    }
  }

  @Override
  public int morselCount() {
    return places.size();
  }

  @Override
  public boolean waitsForEarlier(int morsel) {
    Place place = places.get(morsel);
    return place.part.waitsForEarlier(place.morsel);
  }

  @Override
  public Reader newReader() {
    return new Reader() {
      private @Nullable Pipeline part;
      private @Nullable Reader reader;

      @Override
      public void begin(int morsel) {
        Place place = places.get(morsel);
        if (reader == null || place.part != part) {
          close();
          part = place.part;
          reader = part.newReader();
        }
        reader.begin(place.morsel);
      }

      @Override
      public @Nullable Batch next() {
        return requireNonNull(reader).next();
      }

      @Override
      public void close() {
        if (reader != null) {
          reader.close();
          reader = null;
        }
      }
    };
  }

  @Override
  public void close() {
    parts.forEach(Pipeline::close);
  }
}
