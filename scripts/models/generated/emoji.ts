const listed = (emoji: string) => [...emoji.replace(/\s/g, "")];

/** Negative, neutral and positive emoji. Model-labelled. */
export const EMOJI = [
  listed(`😠😡🤬😤😞😔😟😕🙁☹😣😖😫😩😢😭😰😨😱😥😓😒🙄😑🤢🤮🤒🤕😷💔👎🖕💩👿😾😿🤦😧😦😵🥵🥴🥀😪🤡🤧🥱🗑🫤🫩😬`),
  listed(`📅📍📦📞📰📊📈📉🕒⏰🚗🚌🚆✈🏠🏢🏥💻📱📷🔑📝📎📌➡⬇👉👇🔗🌧☁🍽☕🛒💊💉🎥🔔📢🗓📧🤔👀`),
  listed(
    `😀😃😄😁😆😊🙂☺😍🥰😘😗😙😚😋😎🤩🥳🤗😇😌😉😂🤣😺😸😻❤♥🧡💛💚💙💜🤍🤎💕💞💓💗💖💘💝❣👍👌👏🙌💪🎉🎊✨🌟⭐🏆🥇💯🔥🫶💐🥂🙏♡🤟`,
  ),
];
