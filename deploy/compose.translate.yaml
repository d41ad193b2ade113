# Adds LibreTranslate, for stories that have no quote in a reader's language:
# docker compose -f deploy/compose.yaml -f deploy/compose.translate.yaml up --build --detach
services:
  libretranslate:
    image: libretranslate/libretranslate:v1.6.5
    restart: unless-stopped
    environment:
      # It downloads a model for each of these at its first start.
      LT_LOAD_ONLY: ${TRANSLATE:-en,ar,es,fr,zh}
      LT_DISABLE_WEB_UI: "true"
    volumes: ["libretranslate:/home/libretranslate/.local"]

  summarizer:
    environment:
      CROSSWIRE_TRANSLATOR_TYPE: libretranslate
      CROSSWIRE_TRANSLATOR_URL: http://libretranslate:5000

volumes:
  libretranslate:
